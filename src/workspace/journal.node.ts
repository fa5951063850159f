import { existsSync } from 'node:fs';
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

/** A file in a run's own folder, and its place in the output folder. */
export interface Move {
  file: string;
  to: string;
}

const JOURNAL = 'journal.json';

async function flush(path: string): Promise<void> {
  const handle = await open(path, 'r+');
  await handle.sync().finally(() => handle.close());
}

export const hasUnfinishedMoves = (own: string): boolean => existsSync(join(own, JOURNAL));

/** Finishes the moves that a run's folder lists, if it lists any. Doing that twice does no harm. */
export async function finishMoves(own: string, folder: string): Promise<void> {
  const journal = join(own, JOURNAL);
  if (!hasUnfinishedMoves(own)) return;
  const { moves } = JSON.parse(await readFile(journal, 'utf8')) as { moves: Move[] };
  for (const { file, to } of moves) {
    if (!existsSync(join(own, file))) continue;
    await mkdir(dirname(join(folder, to)), { recursive: true });
    await rename(join(own, file), join(folder, to));
  }
  await rm(journal);
}

/**
 * Puts files in place as one. Each rename is whole by itself, and the journal lets the next run finish the rest,
 * so a target and the error table that it recycles never stay out of step.
 */
export async function moveTogether(moves: readonly Move[], own: string, folder: string): Promise<void> {
  const draft = join(own, `${JOURNAL}.draft`);
  await writeFile(
    draft,
    JSON.stringify({ version: 1, moves: moves.map(({ file, to }) => ({ file: basename(file), to })) }),
  );
  // A power cut must not leave an empty file in the place of an earlier one. Where there is none, nothing can be lost.
  if (moves.some(({ to }) => existsSync(join(folder, to))))
    await Promise.all([draft, ...moves.map(({ file }) => file)].map(flush));
  await rename(draft, join(own, JOURNAL));
  await finishMoves(own, folder);
}
