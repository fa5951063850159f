type Save = () => Promise<boolean>;

const typed = new Set<Save>();
const saving = new Set<Promise<boolean>>();

/** Notes an edit that is typed but not yet in the flow, until the answer is called. */
export function noteTyped(save: Save): () => void {
  typed.add(save);
  return () => void typed.delete(save);
}

/** Notes an edit that is on its way into the flow. */
export function noteSaving(saved: Promise<boolean>): Promise<boolean> {
  saving.add(saved);
  return saved.finally(() => saving.delete(saved));
}

/** Brings the flow up to what the screen shows. It says whether every edit got in; one that did not has said why. */
export async function saveTyped(): Promise<boolean> {
  const earlier = await Promise.all(saving);
  const later = await Promise.all([...typed].map((save) => save()));
  return [...earlier, ...later].every(Boolean);
}
