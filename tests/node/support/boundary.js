// What must hold where JS meets wasm. It imports nothing, so that browsers can run it too.

function thrownBy(call) {
  try {
    call();
    return 'nothing';
  } catch (error) {
    return `${error.kind}: ${error.message}`;
  }
}

export const EXPECTED = {
  beforeInit: 'not-initialized: nearmiss is not loaded yet; call "await init()" first',
  memoryGrew: true,
  heldPairs: [0, 1],
  heldPositions: [3, 4],
  refusal: 'invalid-argument',
  afterRefusals: [0, 1],
  afterFree: 'freed: this BroadPhase was freed; make a new one',
  othersAfterFree: [3, 4],
};

/** Give it the package before `init` has run. What it returns must equal `EXPECTED`. */
export async function observeBoundary({ init, BroadPhase, World }) {
  const beforeInit = thrownBy(() => new BroadPhase());
  await Promise.all([init(), init()]);

  const [broad, world] = [new BroadPhase(), new World()];
  broad.update([0, 0, 2, 2, 1, 1, 3, 3]);
  world.addBody(3, 4, 1);
  const [pairs, positions, view] = [broad.pairs(), world.positions(), broad.pairsView()];
  new BroadPhase().update(new Float32Array(4 * 300_000));

  // Enough refusals to overflow wasm's stack, if each left a frame on it.
  let refusal;
  for (let call = 0; call < 20_000; call++) refusal = thrownBy(() => broad.update([1, 0, 0, 1]));
  const afterRefusals = [...broad.pairs()];

  broad.free();
  broad.free();
  await init();
  return {
    beforeInit,
    memoryGrew: view.length === 0,
    heldPairs: [...pairs],
    heldPositions: [...positions],
    refusal: refusal.split(':')[0],
    afterRefusals,
    afterFree: thrownBy(() => broad.pairs()),
    othersAfterFree: [...world.positions()],
  };
}
