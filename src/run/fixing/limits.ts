/** Each is a line in the flow file. */
export const MOST_TIED_CELLS = 10_000;

export const MOST_OWNERS = 200;
