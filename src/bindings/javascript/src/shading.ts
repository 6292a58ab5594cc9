// What the reference shaders read besides the surface: a sky, a foam pattern, waterlines and spray.
import * as c from "./codec.js";
import type { Input } from "./codec.js";
import { check, error, made } from "./error.js";
import { addressOf, Handle } from "./handle.js";
import type { List } from "./list.js";
import * as m from "./memory.js";
import { begin, take, wasm } from "./memory.js";
import * as raw from "./raw.js";
import type { Surface } from "./surface.js";

export function skyLight(sky: Input<raw.Sky>, out = raw.LightCodec.create()): raw.Light {
  begin();
  const light = take(raw.LightCodec.size);
  check(wasm.brine_sky_light(c.stage(raw.SkyCodec, sky), light, error));
  return raw.LightCodec.read(light, out);
}

/** Paints the sky, without the sun's disc, into texels of four floats. For a unit direction, u is
 *  atan2(z, x) / 2π and v is √y. */
export function paintSky(sky: Input<raw.Sky>, width: number, height: number, out?: Float32Array): Float32Array {
  begin();
  const count =
    4 * c.integer(width, 1, raw.MAX_PICTURE_SIDE, "width") * c.integer(height, 1, raw.MAX_PICTURE_SIDE, "height");
  const texels = m.takeUncleared(4 * count);
  const painted = c.floatsOut(out ?? new Float32Array(count), count, "out");
  check(wasm.brine_sky_paint(c.stage(raw.SkyCodec, sky), 0, width, height, texels, error));
  c.copyFloats(texels, painted, count);
  return painted;
}

/** The tiling pattern that gives foam its grain: FOAM_PATTERN_SIDE² texels of four floats. */
export function paintFoamPattern(): Float32Array {
  begin();
  const size = 16 * raw.FOAM_PATTERN_SIDE ** 2;
  const texels = m.takeUncleared(size);
  check(wasm.brine_foam_pattern_paint(0, texels, error));
  const painted = m.f32.slice(texels >> 2, (texels + size) >> 2);
  m.trim();
  return painted;
}

function release(address: number): void {
  wasm.release(address);
}

interface Pose {
  readonly position: ArrayLike<number>;
  readonly rotation: ArrayLike<number>;
}

/** Something solid in the picture, whose waterline the shaders need. */
export class Model extends Handle<"Model"> {
  readonly #triangleCount: number;

  /** Takes nine floats for each vertex, and three vertices for each triangle: a position, a normal
   *  and a colour. */
  constructor(vertices: ArrayLike<number>) {
    begin();
    const triangleCount = c.countOf(vertices, (3 * raw.ModelVertexCodec.size) / 4, "vertices");
    super("Model", m.allocate(4 * vertices.length), release);
    c.writeFloats(m.f32, this.address >> 2, vertices, "vertices");
    this.#triangleCount = triangleCount;
  }

  /** Its waterline on `surface` in a `pose`, such as a body's motion, relative to `origin` (x, y, z), as one convex outline. */
  getWaterline(surface: Surface, pose: Pose, origin: ArrayLike<number>, out = raw.WaterlineCodec.create()): raw.Waterline {
    begin();
    const from = c.stageVector("f64", origin, 3, "origin");
    const waterline = take(raw.WaterlineCodec.size);
    check(wasm.brine_model_waterline(this.#place(pose), addressOf(surface, "Surface", "surface"), from, waterline, error));
    return raw.WaterlineCodec.read(waterline, out);
  }

  /** The same in as many outlines as it needs: two for a catamaran, and none if it is out of the water. */
  getWaterlines(surface: Surface, pose: Pose, origin: ArrayLike<number>): raw.Waterline[] {
    begin();
    const { size } = raw.WaterlineCodec;
    const from = c.stageVector("f64", origin, 3, "origin");
    const first = take(raw.MAX_WATERLINES * size);
    const count = take(4);
    const water = addressOf(surface, "Surface", "surface");
    check(wasm.brine_model_waterlines(this.#place(pose), water, from, first, raw.MAX_WATERLINES, count, error));
    return Array.from({ length: m.u32[count >> 2] }, (_, index) =>
      raw.WaterlineCodec.read(first + index * size, raw.WaterlineCodec.create()),
    );
  }

  #place({ position, rotation }: Pose): number {
    const offsets = raw.PlacedModelCodec.offsets;
    const model = take(raw.PlacedModelCodec.size);
    m.u32[(model + offsets.vertices) >> 2] = this.address;
    m.u32[(model + offsets.triangleCount) >> 2] = this.#triangleCount;
    c.writeFloats(m.f64, (model + offsets.position) >> 3, c.sized(position, 3, 3, "position"), "position");
    c.writeFloats(m.f32, (model + offsets.rotation) >> 2, c.sized(rotation, 4, 4, "rotation"), "rotation");
    return model;
  }
}

function destroyParticles(address: number): void {
  wasm.brine_particles_destroy(address);
}

/** Spray in the air: clumps of drops, and mist. It is only for looks. */
export class Particles extends Handle<"Particles"> {
  /** While `capacity` particles are in the air, no more are made. */
  constructor(capacity: number) {
    begin();
    const result = take(4);
    const status = wasm.brine_particles_create(0, c.unsigned(capacity, "capacity"), result, error);
    super("Particles", made(status, result), destroyParticles);
  }

  /** Throws the water that `sprays` give from `time` until `step` seconds later. */
  emit(surface: Surface, sprays: List<raw.Spray> | readonly Input<raw.Spray>[], time: number, step: number): void {
    begin();
    c.number(time, "time");
    c.number(step, "step");
    const first = c.stageAll(raw.SprayCodec, sprays, "sprays");
    const water = addressOf(surface, "Surface", "surface");
    check(wasm.brine_particles_emit(this.address, water, first, sprays.length, time, step, error));
  }

  /** Fills `sprites` for `time`, relative to `origin` (x, y, z), and returns their count. Each is the
   *  twelve floats of a `Sprite`, as spray.vert takes them. */
  getSprites(time: number, origin: ArrayLike<number>, sprites: Float32Array): number {
    begin();
    c.number(time, "time");
    const each = raw.SpriteCodec.size / 4;
    const capacity = Math.floor(c.floatsOut(sprites, 0, "sprites").length / each);
    const from = c.stageVector("f64", origin, 3, "origin");
    const first = m.takeUncleared(capacity * raw.SpriteCodec.size);
    const count = take(4);
    check(wasm.brine_particles_sprites(this.address, time, from, first, capacity, count, error));
    c.copyFloats(first, sprites, each * m.u32[count >> 2]);
    return m.u32[count >> 2];
  }
}
