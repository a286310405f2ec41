// Replays the runs whose hashes the native tests pin. It imports nothing, so that browsers can run it too.

/** `pinned` is tests/physics/hashes.json. What it returns must equal `pinned.hashes`. */
export function replay(World, pinned, broadPhase) {
  const { bodies, seed, ticks, ticksPerSecond, hashes } = pinned;
  const hashOf = (scene) => {
    const world = World.fromScene(scene, { bodies, seed, broadPhase });
    for (let tick = 0; tick < ticks; tick++) world.step(1 / ticksPerSecond);
    const hash = world.hash();
    world.free();
    return hash;
  };
  return Object.fromEntries(Object.keys(hashes).map((scene) => [scene, hashOf(scene)]));
}
