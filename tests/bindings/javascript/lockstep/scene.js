// A port of tests/lockstep/scene.c.
import { createFloater, Layer, Sea, Shape, Surface, Wakes, World } from "brine-ocean";

import { launchFleet } from "./fleet.js";
import { hashes, tabulate } from "./hashes.js";
import { hashMaps, hashReadings } from "./readings.js";

const RATE = 16;
const STEPS = 60 * RATE;
const STEPS_PER_READING = 15 * RATE;

function makeSea(desc) {
  const sea = new Sea(desc);
  const info = sea.getInfo(20);
  hashes.sea.doubles(info.significantHeight, info.peakPeriod, info.whitecapCover).long(sea.hash);
  return sea;
}

function makeCoast() {
  const bar = (row, column) => (Math.abs(column - 140 - row) < 4 ? 12 : 0);
  const heights = tabulate(12, (row) => tabulate(200, (column) => (2 * (column - 162) + row + bar(row, column)) / 16));
  heights[5][100] = NaN;
  return {
    depth: 40,
    seabed: { heights: heights.flat(), extent: { origin: [-600, -40], size: [800, 96], columns: 200, rows: 12 } },
    flow: {
      velocities: [0.25, 0, -0.5, 0.5, 0, 0.125, 0.75, -0.25],
      extent: { origin: [-100, -100], size: [200, 200], columns: 2, rows: 2 },
    },
  };
}

function makeChangingSea() {
  return makeSea({
    ...makeCoast(),
    beaufort: 0,
    currentSpeed: 0.4,
    currentDirection: 70,
    cascades: [{ tileSize: 600, resolution: 64 }, { tileSize: 110, resolution: 64 }, { tileSize: 23, resolution: 32 }],
    swells: [{ height: 0.4, period: 11, direction: 200, spread: 12 }],
    regularWaves: [{ height: 0.1, period: 4, direction: 300, phase: 25 }],
    regions: [
      { center: [-60, 90], radius: 50, beaufort: 1, currentSpeed: 1.5 },
      { center: [-200, -90], radius: 60, beaufort: 7, velocity: [6, 0] },
    ],
    weather: [{ time: 2 }, { time: 20, windSpeed: 9.5, windDirection: 110 }],
  });
}

function hashForces(body, surface, wakes, floater) {
  const { mass, motion } = body.getState();
  const { detail, throttle } = body.getSettings();
  Object.assign(floater, motion, { shape: body.shape, mass, detail, throttle });
  const { force, torque, submergedVolume, centerOfBuoyancy, ...rest } = surface.buoyancy(floater, 1 / RATE);
  wakes.addFloater(floater);
  hashes.forces.floats(force, torque, submergedVolume).doubles(centerOfBuoyancy).floats(rest);
}

function stepWorld(world, surface, wakes, step, floater) {
  world.setViewers([step / 2, 5, 1000]);
  for (const [number, body] of world.getBodies().entries()) {
    const { position, ...rest } = body.getState().motion;
    hashes.world.doubles(position).floats(rest);
    if (number === Math.floor(step / RATE) % 37) {
      hashForces(body, surface, wakes, floater);
      body.applyForce([300, 0, (step % 64) - 32], position);
    }
  }
  if (step % STEPS_PER_READING === STEPS_PER_READING - 2 * RATE) wakes.addSplash(-40, 8, 1e6 * step);
  world.step(surface, 1 / RATE);
  for (const { body, crossing, speed, time, position } of world.getReport().events) {
    hashes.world.words(body, crossing).floats(speed).doubles(time, position);
  }
  hashes.world.sprays(wakes.getReport().sprays);
}

function runMinute() {
  const sea = makeChangingSea();
  const [surface, earlier] = tabulate(2, () => new Surface(sea, { layers: Layer.All }));
  const world = new World();
  const wakes = new Wakes({ budget: 4, megabytes: 3 });
  for (const user of [world, surface, earlier]) user.setWakes(wakes);
  launchFleet(world);
  const [first] = world.getBodies();
  const floater = createFloater({ shape: first.shape, mass: first.getState().mass });
  for (let step = 0; step <= STEPS; step++) {
    const time = step / RATE;
    if (step === STEPS / 2) sea.changeWeather(time, { time: 55, beaufort: 9, windDirection: -100, choppiness: 2.5 });
    if (step % 3 === 0) surface.update(time);
    if (step % STEPS_PER_READING === 0) {
      earlier.update(time - 0.125);
      hashMaps(surface);
      hashReadings(earlier, surface);
      const snapshot = world.save();
      hashes.world.bytes(snapshot);
      world.restore(snapshot);
    }
    stepWorld(world, surface, wakes, step, floater);
  }
}

function hashOtherSea(desc, layers) {
  const surface = new Surface(makeSea({ beaufort: 6.5, ...desc }), { layers });
  surface.update(3e7);
  hashMaps(surface);
}

function runOtherSeas() {
  const measured = [[0.06, 0.1], [0.1, 4], [0.2, 0.6], [0.4, 0.02]].map(([frequency, density]) => ({ frequency, density }));
  const extras = [{}, { fetch: 2e4 }, { depth: 9 }, { loopPeriod: 12, currentSpeed: 1.5 }, { amplitude: 0 }, { measured }, { depth: 9 }, {}];
  hashOtherSea({}, Layer.All);
  for (const [size, extra] of extras.entries()) {
    hashOtherSea({ resolution: 8 << size, spectrum: size % 4, ...extra }, size < 4 ? Layer.All : Layer.Displacement);
  }
}

function runLoneWave() {
  const regularWaves = [{ height: 1.5, period: 12, direction: 10 }];
  const sea = makeSea({ ...makeCoast(), beaufort: 2, resolution: 16, regularWaves });
  const [surface, earlier] = tabulate(2, () => new Surface(sea, { layers: Layer.All }));
  surface.update(15);
  earlier.update(14.875);
  hashReadings(earlier, surface);
}

function runLadenRaft() {
  const surface = new Surface(makeSea({ beaufort: 2, resolution: 16 }), { layers: Layer.Motion | Layer.Acceleration });
  const raft = Shape.box(2, 0.125, 1.5);
  const floater = createFloater({ shape: raft, mass: raft.getMass({ mass: 16 }) });
  for (let number = 0; number < 64; number++) {
    surface.update(number / 32);
    const { force } = surface.buoyancy(floater, 1 / 32);
    hashes.forces.floats(force);
    const change = Math.trunc((32 * force[1]) / (number < 16 ? 16 : 128)) - Math.trunc(32 * floater.gravity);
    floater.velocity[1] += change / 1024;
    floater.position[1] += floater.velocity[1] / 32;
  }
}

function runSlowBarge() {
  const surface = new Surface(makeSea({ beaufort: 0, resolution: 8 }), { layers: Layer.Motion | Layer.Acceleration });
  const wakes = new Wakes();
  surface.setWakes(wakes);
  const barge = Shape.box(8, 1, 2);
  const floater = createFloater({ shape: barge, mass: barge.getMass({ mass: 8192 }), velocity: [1.25, 0, 0] });
  const height = new Float32Array(1);
  for (let number = 0; number < 40; number++) {
    floater.position[0] = (1.25 * number) / 16;
    surface.update(number / 16);
    surface.buoyancy(floater, 1 / 16);
    wakes.addFloater(floater);
    wakes.step(surface, 1 / 16);
    surface.queryHeights([-3, 1.25], height);
    hashes.world.floats(height[0]);
  }
}

/** Each subject's hash, in hexadecimal. */
export function runScene() {
  runMinute();
  runOtherSeas();
  runLoneWave();
  runLadenRaft();
  runSlowBarge();
  return Object.fromEntries(Object.entries(hashes).map(([subject, hash]) => [subject, String(hash)]));
}
