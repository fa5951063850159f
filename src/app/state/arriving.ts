// Files that the user has given and that may not be in the flow yet, since a large workbook takes seconds to look into.
const underWay = new Set<Promise<void>>();

/** Marks the work that takes files in. It must not reject. */
export async function arriving(taking: Promise<void>): Promise<void> {
  underWay.add(taking);
  await taking;
  underWay.delete(taking);
}

/** Resolves when the files given so far are taken in. Nothing, where none is on its way. */
export const whenArrived = (): Promise<unknown> | undefined => (underWay.size > 0 ? Promise.all(underWay) : undefined);
