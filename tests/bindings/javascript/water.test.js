// What the determinism scene does not reach, against theory.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as brine from "brine-ocean";
import { GRAVITY, Layer, Sea, Shape, Surface, Wakes, World } from "brine-ocean";
import { wasm } from "brine-ocean/raw";

import { makeBoat, makeIsland } from "./scenes.js";

await brine.init();

const DENSITY = 1025;
const STEP = 1 / 32;

function assertNear(found, expected, tolerance) {
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not within ${tolerance} of ${expected}`);
}

function makeSurface(desc) {
  const surface = new Surface(new Sea({ beaufort: 0, resolution: 16, ...desc }), { layers: Layer.All });
  surface.update(0);
  return surface;
}

function run(world, surface, seconds, afterStep) {
  const start = world.getReport().time;
  for (let step = 0; step < seconds / STEP; step++) {
    surface.update(Math.max(start, 0) + step * STEP);
    world.step(surface, STEP);
    afterStep?.();
  }
}

test("a low wave is a cosine, even where floats are 8 m apart", () => {
  const surface = makeSurface({ regularWaves: [{ height: 0.2, period: 8 }] });
  const wavelength = (GRAVITY * 64) / (2 * Math.PI);
  const xz = [0, 0, wavelength / 4, 5, 1e6 * wavelength + wavelength / 3, 0];
  const heights = new Float32Array(3);
  assert.ok(surface.queryHeights(xz, heights));
  for (const [point, expected] of [0.1, 0, -0.05].entries()) assertNear(heights[point], expected, 0.002);
  assertNear(wasm.brine_dispersion((2 * Math.PI) / wavelength, brine.UNSET), Math.PI / 4, 1e-12);
});

test("a sea's description makes it again, with its changes of weather", () => {
  const done = [];
  const sea = new Sea({ resolution: 16, swells: [{ height: 1, period: 9 }], ...makeIsland() }, (count, total) => done.push(count / total));
  assert.equal(done.at(-1), 1);
  const { hash } = sea;
  sea.prepareWeather(10, { time: 20, beaufort: 6 });
  sea.changeWeather(10, { time: 20, beaufort: 6 });
  assert.notEqual(sea.hash, hash);
  assert.equal(sea.getWeather(25).beaufort, 6);
  assert.equal(new Sea(sea.getDescription()).hash, sea.hash);
  assert.deepEqual(Sea.review({}), []);
  assert.equal(Sea.review({ beaufort: 10, depth: 2 })[0].kind, brine.NoteKind.Depth);
});

test("an island is dry ground, and has patches of its own", () => {
  const island = makeIsland();
  const sea = new Sea({ beaufort: 1, resolution: 16, ...island });
  const surface = new Surface(sea);
  surface.update(0);
  const [slope, deep] = sea.queryGround([12.5, 2.5, 500, 0]);
  assertNear(slope.height, 10 - Math.hypot(12.5, 2.5) / 2, 1e-5);
  assert.equal(deep.height, -20);
  const flags = new Uint8Array(2);
  surface.query({ xz: [0, 0, 70, 0], flags });
  assert.deepEqual([...flags], [brine.PointFlag.Dry, 0]);
  assert.deepEqual(surface.getSeabed(), island.seabed);
  assert.equal(brine.seabedSummit(surface), Math.max(...island.seabed.heights));

  const patches = new Float32Array(4 * brine.DEFAULT_PATCH_CAPACITY);
  const { count, origin } = brine.selectSeabedPatches(surface, { camera: { position: [-100, 10, 0] } }, patches);
  const covers = (at) => [0, 1].every((axis) => Math.floor((1 - origin[axis] - patches[at + axis]) / patches[at + 2]) === 0);
  assert.ok(Array.from({ length: count }, (_, patch) => 4 * patch).some(covers));
});

test("a floater feels the weight of the water that it displaces", () => {
  const shape = Shape.box(2, 1, 3);
  const floater = brine.createFloater({ shape, mass: shape.getMass({ density: DENSITY / 2 }) });
  const forces = makeSurface().buoyancy(floater, STEP);
  assertNear(forces.submergedVolume, 3, 1e-4);
  assertNear(forces.force[1], 3 * DENSITY * GRAVITY, 5);
  assertNear(forces.breakdown.loads[brine.Cause.Buoyancy][1], 3 * DENSITY * GRAVITY, 5);
});

test("a dropped raft enters the water, and settles at Archimedes' draft under its cargo", () => {
  const [surface, world, shape] = [makeSurface(), new World(), Shape.box(3, 1, 3)];
  const raft = world.addBody({ shape, density: DENSITY / 4, motion: { position: [0, 1, 0] }, user: 2 ** 40 + 1 });
  const entered = [];
  raft.keepBreakdown();
  run(world, surface, 1, () => entered.push(...[...world.getReport().events].map((event) => world.getBody(event.body))));
  assert.equal(entered[0], raft);
  raft.setMass(shape.getMass({ density: 0.4 * DENSITY }));
  run(world, surface, 20);
  const { motion, user } = raft.getState();
  assertNear(motion.position[1], 0.1, 0.005);
  assert.equal(user, 2 ** 40 + 1);
  assertNear(raft.getBreakdown().loads[brine.Cause.Buoyancy][1] / (3.6 * DENSITY * GRAVITY), 1, 0.01);
});

test("in the air, a torque turns a body as Euler says", () => {
  const world = new World();
  const cube = world.addBody({ shape: Shape.box(1, 1, 1), density: 600, motion: { position: [0, 50, 0] } });
  cube.applyTorque([0, 3200, 0]);
  world.step(makeSurface(), STEP);
  assertNear(cube.getState().motion.angularVelocity[1], (3200 * STEP) / (600 / 6), 0.01);
});

test("a setter keeps what it is not given", () => {
  const world = new World();
  const body = world.addBody({ shape: makeBoat(), density: 300, motion: { position: [1, 2, 3] } });
  const [settings, { motion }, worldSettings] = [body.getSettings(), body.getState(), world.getSettings()];
  body.setSettings({ throttle: 0.5 });
  body.setSettings({ foilAngles: [8] });
  assert.deepEqual(body.getSettings(), { ...settings, throttle: 0.5, foilAngles: [8, 0, 0, 0, 0, 0, 0, 0] });
  body.setMotion({ velocity: [4, 0, 0] });
  assert.deepEqual(body.getState().motion, { ...motion, velocity: [4, 0, 0] });
  world.setSettings(worldSettings);
  world.setSettings({ speedLimit: 30 });
  assert.deepEqual(world.getSettings(), { ...worldSettings, speedLimit: 30 });
  world.setSettings({ levels: [{ distance: 0 }, { distance: 80, updateInterval: 0.25 }] });
  assert.deepEqual(world.getSettings().levels.map((level) => level.updateInterval), [0, 0.25]);
});

test("a snapshot goes on in another world, and brings a removed body back", () => {
  const [surface, world, shape] = [makeSurface({ beaufort: 4 }), new World(), makeBoat()];
  const boat = world.addBody({ shape, density: 300 });
  boat.setSettings({ throttle: 1 });
  run(world, surface, 1);
  const snapshot = world.save(new Uint8Array(1e5));
  run(world, surface, 1);
  const expected = boat.getState();

  world.removeBody(boat);
  for (const each of [new World(), world]) {
    assert.throws(() => each.restore(snapshot), /shape/);
    each.restore(snapshot, [shape]);
    run(each, surface, 1);
    assert.deepEqual(each.getBodies().map((body) => [body.shape, body.getState()]), [[shape, expected]]);
  }
  assert.deepEqual(boat.getState(), expected);
});

test("a splash makes rings and spray, which a snapshot keeps and clearing removes", () => {
  const [surface, wakes, particles] = [makeSurface(), new Wakes(), new brine.Particles(5000)];
  surface.setWakes(wakes);
  wakes.setViewers([0, 5, 0]);
  wakes.addSplash(40, 0, 1e5);
  wakes.step(surface, STEP);
  particles.emit(surface, wakes.getReport().sprays, 0, STEP);
  const sprites = new Float32Array(12 * 5000);
  assert.ok(particles.getSprites(0.2, [0, 0, 0], sprites) > 0);
  assertNear(sprites[0], 40, 10);

  for (let step = 0; step < 32; step++) wakes.step(surface, STEP);
  const height = surface.queryHeight(42, 0);
  assert.ok(Math.abs(height) > 1e-3);
  assert.equal(surface.queryHeight(42, 0, { withoutWakes: true }), 0);
  const snapshot = wakes.save();
  wakes.clear();
  assert.equal(surface.queryHeight(42, 0), 0);
  wakes.restore(snapshot);
  assert.equal(surface.queryHeight(42, 0), height);
});

test("an open box is sealed, and its proxy holds the same volume", () => {
  const vertices = [-1, 1].flatMap((x) => [0, 1].flatMap((y) => [-1, 1].flatMap((z) => [x, y, z])));
  const indices = [0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3];
  assert.throws(() => brine.writeProxy({ vertices, indices }), { name: "BrineError" });
  const { mesh, report } = brine.seal({ vertices, indices }, { resolution: 32 });
  assert.equal(report.holes, 1);
  const proxy = brine.writeProxy(mesh);
  assertNear(Shape.mesh(brine.readProxy(proxy)).getInfo().volume, 4, 0.1);
  assert.throws(() => brine.readProxy(proxy.subarray(0, -1)), { status: brine.Status.ErrorFormat });
});

test("the shaders' inputs describe the surface, the sky and a model", () => {
  const surface = makeSurface({ beaufort: 1 });
  assert.match(surface.getDefines(), /^#define CASCADES 1\n/);
  const maps = new Map();
  surface.visitUniforms([0, 0], ({ name, map }) => maps.set(name, map.texels));
  assert.deepEqual(maps.get("slopeMaps[0]"), surface.getMap(0, brine.MapKind.Slope).texels);
  assert.deepEqual(new Set(brine.patchIndices(2)), new Set(Array(9).keys()));

  const sky = { sunDirection: 90, sunElevation: 30, cloudCover: 0 };
  for (const [axis, expected] of [0, 0.5, Math.sqrt(0.75)].entries()) assertNear(brine.skyLight(sky).sun[axis], expected, 1e-6);
  const [red, , blue] = brine.paintSky(sky, 8, 8).subarray(-4);
  assert.ok(blue > red);
  const pattern = brine.paintFoamPattern();
  assertNear(pattern.reduce((sum, value) => sum + value) / (4 * brine.FOAM_PATTERN_SIDE ** 2), 0.5, 0.02);

  const { vertices, indices } = Shape.box(4, 1, 2).getInfo();
  const model = new brine.Model([...indices].flatMap((index) => [...vertices.subarray(3 * index, 3 * index + 3), 0, 1, 0, 1, 1, 1]));
  const { center, width } = model.getWaterline(surface, { position: [30, 0, 0], rotation: [0, 0, 0, 1] }, [10, 0, 0]);
  assertNear(center[0], 20, 0.05);
  assertNear(width, 2, 0.05);

  const hull = (side) => [...indices].flatMap((index) => [vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2] + side, 0, 1, 0, 1, 1, 1]);
  const hulls = new brine.Model([...hull(-3), ...hull(3)]).getWaterlines(surface, { position: [0, 0, 0], rotation: [0, 0, 0, 1] }, [0, 0, 0]);
  assert.deepEqual(hulls.map((line) => Math.round(line.center[1])), [-3, 3]);
});
