import * as fc from 'fast-check';

// A fixed seed makes every failure repeatable. Set SEED to explore other inputs.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20_270_102) });
