import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Data and pandera's environment stay here between runs. */
const KEPT = process.env.BENCH_DIR ?? join(tmpdir(), 'sluice-bench');
export const SIZES = (process.env.BENCH_ROWS ?? '1000000,5000000').split(',').map(Number);
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const SEED = process.env.BENCH_SEED ?? '1';
const ONLY = new RegExp(process.env.BENCH_ONLY ?? '');
const GNU_TIME = '/usr/bin/time';

export const WORK = join(KEPT, `seed-${SEED}`);
mkdirSync(WORK, { recursive: true });
export const OUT = join(WORK, 'out');
export const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

export function people(rows: number): string {
  const folder = join(WORK, `people-${rows}`);
  if (!existsSync(join(folder, 'expected.json')))
    execFileSync(process.execPath, ['bench/make-people.mjs', String(rows), folder, SEED]);
  return folder;
}

export function pandera(...args: string[]): string[] {
  const environment = join(KEPT, 'pandera');
  if (!existsSync(environment)) {
    execFileSync('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      environment,
      '-c',
      'conda-forge',
      'pandera',
      'pandas',
      'pyarrow',
    ]);
  }
  return [join(environment, 'bin/python'), 'bench/peer-pandera.py', ...args];
}

export const sluice = (...args: string[]): string[] => [process.execPath, 'dist/cli/sluice.js', ...args];

export type Figures = Record<string, number>;

export function emptyOut(): void {
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(OUT, { recursive: true });
}

/** One whole process, start-up included. Its peak memory needs GNU time. */
export function timed(command: string[]): { figures: Figures; stdout: string } {
  const [program, ...args] =
    process.platform === 'linux' && existsSync(GNU_TIME) ? [GNU_TIME, '-f', '%M', ...command] : command;
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${command.join(' ')} ended with ${status}: ${stderr}`);
  return { stdout, figures: { seconds, GB: Number(/(\d+)\s*$/.exec(stderr)?.[1]) / 2 ** 20 } };
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Takes the contestants in turn, round after round, and prints their medians with each time as a multiple of the first's. */
export async function sideBySide(
  title: string,
  contestants: Record<string, () => Figures | Promise<Figures>>,
): Promise<void> {
  const all = Object.entries(contestants)
    .filter(([name], i) => i === 0 || ONLY.test(name))
    .map(([name, run]) => ({ name, run, rounds: [] as Figures[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { run, rounds } of all) {
      emptyOut();
      rounds.push(await run());
    }
  }
  const medianOf = (rounds: Figures[], key: string): number => median(rounds.map((figures) => figures[key]));
  const lines = all.map(({ name, rounds }) => {
    const medians = Object.keys(rounds[0]).map((key) => [key, medianOf(rounds, key)] as const);
    const ratio = medianOf(rounds, 'seconds') / medianOf(all[0].rounds, 'seconds');
    return [
      name,
      Object.fromEntries(
        [['ratio', ratio] as const, ...medians].map(([key, value]) => [key, Number(value.toPrecision(3))]),
      ),
    ];
  });
  console.log(`\n${title}, median of ${ROUNDS}`);
  console.table(Object.fromEntries(lines));
}
