/** The full form has more rounds, and waits out the real time limits. */
export const FULL = process.env.DRILLS === 'full';
