import assert from 'node:assert/strict';
import fc from 'fast-check';
import Papa from 'papaparse';
import type { Flow } from '../flow/flow';
import type { State } from '../run/workspace/state';
import { expectedOf, type Model, NO_RUNS, type Row, type Setting } from './sequence-model';

type Ending = 'ended' | 'refused' | 'killed';

/** A workspace with its host. With `killAt`, the host dies at that step of its commit, and is started again. */
export interface Store {
  run(flow: Flow, delivery: string, appendAgain: boolean, killAt?: number): Promise<Ending>;
  undo(session: number, killAt?: number): Promise<Ending>;
  read(path: string): Promise<string | undefined>;
  write(path: string, text: string): Promise<void>;
}

type Cells = Record<string, string>;

const FIXES: Setting['fixes'] = [
  { column: 'height', was: '999', to: '180' },
  { column: 'id', was: '', to: '2' },
  { column: 'height', was: '250', to: '190', row: { id: '1' } },
];

function flowFor({ mode, key, maxErrors, recycles, fixes }: Setting, name: string): Flow {
  const nodes = [
    { name: 'IN', kind: 'source', file: 'in.csv' },
    ...(fixes.length > 0 ? [{ name: 'FIX', kind: 'correction', changes: fixes }] : []),
    ...(key
      ? [{ name: 'PK', kind: 'unique-key', columns: ['id'], primary: true, ...key, numbers: key.numbers ? ['id'] : [] }]
      : []),
    { name: 'H', kind: 'range', column: 'height', max: 200 },
    { name: 'SOME', kind: 'filter', where: "height <> '0'" },
    { name, kind: 'target', id: 'OUT', mode, maxErrors, updateKey: ['id'], recycleErrors: recycles },
  ];
  return {
    version: 1,
    name: 'Model',
    nodes: nodes.map((node, i) => (i > 0 ? { ...node, from: nodes[i - 1]?.name } : node)),
  };
}

/** Takes a store and the model through the same steps, and compares them after each. */
class Sequence {
  #model = NO_RUNS;
  #beforeLoad?: Model;
  #last: Row[] = [];
  #clock = 0;
  #name = 'OUT';

  constructor(
    private readonly store: Store,
    private setting: Setting,
  ) {}

  async #state(): Promise<State | undefined> {
    return JSON.parse((await this.store.read('.sluice/state.json')) ?? 'null') as State | undefined;
  }

  async #rowsIn(path: string): Promise<Cells[]> {
    return Papa.parse<Cells>((await this.store.read(path)) ?? '', {
      header: true,
      delimiter: ',',
      skipEmptyLines: true,
    }).data;
  }

  async #compare(): Promise<void> {
    const kept = (await this.#state())?.targets[0];
    const target = kept?.loadedAs ? await this.#rowsIn(`${kept.loadedAs}.csv`) : [];
    assert.deepEqual(
      target,
      this.#model.target.map(({ id, height, tag }) => ({ id, height, tag })),
    );
    const ledger = await this.#rowsIn('.sluice/ledgers/1/errors.csv');
    const waiting = new Map(
      ledger
        .filter((line) => line.row_id)
        .map((line) => [line.row_id, [line['cell.id'], line['cell.height'], line['cell.tag']].join()]),
    );
    const expected = this.#model.waiting.map(({ delivered: { id, height, tag } }) => [id, height, tag].join());
    assert.deepEqual([...waiting.values()].toSorted(), expected.toSorted());
  }

  /** `again` picks rows of the last delivery, which come before the new ones. */
  async run(
    cells: Omit<Row, 'tag'>[],
    again: 'none' | 'some' | 'all',
    appendAgain: boolean,
    killAt?: number,
  ): Promise<Ending> {
    const { store, setting } = this;
    const run = ++this.#clock;
    const old = { none: [], some: this.#last.slice(1), all: this.#last }[again];
    const delivery = [...old, ...(again === 'all' ? [] : cells.map((row, i) => ({ ...row, tag: `r${run}-${i}` })))];
    const text = ['id,height,tag', ...delivery.map(({ id, height, tag }) => [id, height, tag].join()), ''].join('\n');
    const { model, ending, counts = {}, statuses } = expectedOf(this.#model, delivery, setting, run, appendAgain);
    const before = (await this.#state())?.summary?.session;
    const ended = await store.run(flowFor(setting, this.#name), text, appendAgain, killAt);
    const { summary } = (await this.#state()) ?? {};
    if (ended !== 'killed') assert.equal(ended, ending === 'refused' ? 'refused' : 'ended');
    if (ended === 'ended' || summary?.session !== before) {
      const account = summary?.targets[this.#name] as unknown as Record<string, number>;
      assert.deepEqual(Object.fromEntries(Object.keys(counts).map((key) => [key, account[key]])), counts);
      assert.equal(summary?.status === 'error', ending === 'stopped');
      if (statuses) assert.deepEqual(account.errors, statuses);
      if (ending === 'loaded') this.#assertConserved(model, counts);
      if (ending === 'loaded') this.#beforeLoad = this.#model;
      [this.#model, this.#last] = [model, delivery];
    }
    await this.#compare();
    return ended;
  }

  /** Each row that came or waited has one fate, and no waiting row is in the target unless it was delivered twice. */
  #assertConserved({ waiting, target }: Model, counts: Record<string, number>): void {
    const { read = 0, passed = 0, filtered = 0, superseded = 0, discarded = 0 } = counts;
    if (this.setting.recycles)
      assert.equal(this.#model.waiting.length + read, passed + waiting.length + filtered + superseded + discarded);
    const isLoaded = ({ delivered, run }: Model['waiting'][number]): boolean =>
      target.some((row) => row.tag === delivered.tag && row.run === run);
    assert.deepEqual(waiting.filter(isLoaded), []);
  }

  async undo(killAt?: number): Promise<Ending> {
    const session = (await this.#state())?.undo?.session;
    assert.equal(session !== undefined, this.#beforeLoad !== undefined);
    const ended = await this.store.undo(session ?? 1, killAt);
    if (ended !== 'killed') assert.equal(ended, session === undefined ? 'refused' : 'ended');
    if (!(await this.#state())?.undo) [this.#model, this.#beforeLoad] = [this.#beforeLoad ?? this.#model, undefined];
    await this.#compare();
    return ended;
  }

  /** Changes or deletes all the copies of one row of E$. */
  async edit(place: number, edit: Partial<Row> | 'deleted'): Promise<void> {
    const path = `E$_${(await this.#state())?.targets[0]?.listedAs}.csv`;
    const lines = await this.#rowsIn(path);
    const line = lines[place % lines.length];
    const n = Number(line?.ODI_ROW_ID);
    if (!line || this.#model.edits[n] || Object.entries(edit).some(([column, value]) => line[column] === value)) return;
    const data = lines.flatMap((one): Cells | Cells[] =>
      one.ODI_ROW_ID !== line.ODI_ROW_ID ? one : edit === 'deleted' ? [] : { ...one, ...edit },
    );
    await this.store.write(path, Papa.unparse({ fields: Object.keys(line), data }));
    this.#model = { ...this.#model, edits: { ...this.#model.edits, [n]: edit } };
  }

  change(change: Partial<Setting>): void {
    this.setting = { ...this.setting, ...change, ...(this.setting.mode === 'replace' && { recycles: false }) };
  }

  rename(name: string): void {
    this.#name = name;
  }
}

const anySetting = fc
  .record({
    mode: fc.constantFrom('incremental', 'append', 'incremental', 'replace'),
    key: fc.option(
      fc.record({ keep: fc.constantFrom('none', 'first', 'last'), ignoreCase: fc.boolean(), numbers: fc.boolean() }),
      { nil: undefined, freq: 4 },
    ),
    maxErrors: fc.constantFrom(undefined, 3, 5),
  })
  .map((setting): Setting => ({ ...setting, recycles: setting.mode !== 'replace', fixes: [] }));

const anyRow = fc.record({
  id: fc.constantFrom('1', '01', '2', 'a', 'A', '4', '5', '6', ''),
  height: fc.constantFrom('170', '175', '180', '250', '250', '999', '0'),
});

type Step = (sequence: Sequence) => unknown;

/** A step that prints as its values, so that a failing sequence can be read. */
const step = <Values extends unknown[]>(
  name: string,
  act: (sequence: Sequence, ...values: Values) => unknown,
  values: fc.Arbitrary<Values>,
): fc.Arbitrary<Step> =>
  values.map((given) =>
    Object.assign((sequence: Sequence) => act(sequence, ...given), {
      toString: () => `${name} ${JSON.stringify(given)}`,
    }),
  );

function anyStep(commitSteps: number): fc.Arbitrary<Step> {
  const kill = fc.oneof(
    { arbitrary: fc.constant(undefined), weight: 11 },
    { arbitrary: fc.integer({ min: 1, max: commitSteps }), weight: 1 },
  );
  const rows = fc.array(anyRow, { maxLength: 5, size: 'max' });
  const again = fc.constantFrom('none', 'none', 'none', 'some', 'all');
  const edit = fc.constantFrom<(Partial<Row> | 'deleted')[]>(
    { height: '150' },
    { height: '150' },
    { height: '300' },
    { id: '4' },
    { id: '7' },
    'deleted',
  );
  return fc.oneof(
    {
      weight: 10,
      arbitrary: step(
        'run',
        (sequence, ...values) => sequence.run(...values),
        fc.tuple(rows, again, fc.boolean(), kill),
      ),
    },
    {
      weight: 6,
      arbitrary: step('edit', (sequence, ...values) => sequence.edit(...values), fc.tuple(fc.nat(9), edit)),
    },
    {
      weight: 2,
      arbitrary: step('fix', (sequence, fixes) => sequence.change({ fixes }), fc.tuple(fc.subarray(FIXES))),
    },
    {
      weight: 1,
      arbitrary: step('recycle', (sequence, recycles) => sequence.change({ recycles }), fc.tuple(fc.boolean())),
    },
    {
      weight: 1,
      arbitrary: step('rename', (sequence, name) => sequence.rename(name), fc.tuple(fc.constantFrom('OUT', 'NEW'))),
    },
    { weight: 2, arbitrary: step('undo', (sequence, at) => sequence.undo(at), fc.tuple(kill)) },
  );
}

/** `SEQUENCE_SEED` and `SEQUENCE_SCALE` give other sequences, and more. `commitSteps` is about how many a commit has. */
export async function tryRandomSequences(
  newStore: () => Promise<Store>,
  count: number,
  commitSteps: number,
): Promise<void> {
  const { SEQUENCE_SEED = '13', SEQUENCE_SCALE = '1' } = process.env;
  const property = fc.asyncProperty(
    anySetting,
    fc.array(anyStep(commitSteps), { minLength: 16, maxLength: 16 }),
    async (setting, steps) => {
      const sequence = new Sequence(await newStore(), setting);
      for (const take of steps) await take(sequence);
    },
  );
  const numRuns = count * Number(SEQUENCE_SCALE);
  await fc.assert(property, {
    seed: Number(SEQUENCE_SEED),
    numRuns,
    unbiased: true,
    endOnFailure: true,
    includeErrorInReport: true,
  });
}

/** Kills a run that recycles an edited row at the first step of its commit, then at the second, and so on. It gives their number. */
export async function killAtEachStep(store: Store): Promise<number> {
  const sequence = new Sequence(store, { mode: 'append', recycles: true, fixes: [] });
  const rowsOf = (killAt: number): Omit<Row, 'tag'>[] => [
    { id: `a${killAt}`, height: '170' },
    { id: `b${killAt}`, height: '250' },
  ];
  await sequence.run(rowsOf(0), 'none', false);
  for (let killAt = 1; ; killAt++) {
    await sequence.edit(0, { height: '150' });
    if ((await sequence.run(rowsOf(killAt), 'none', false, killAt)) !== 'killed') return killAt - 1;
  }
}
