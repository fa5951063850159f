import { listed } from '../../errors/wording';
import { isPlaceholder } from '../../run/fixing/slips';
import { isAmountName, isIdName } from '../names';
import { type RuleDraft, holdsIn, noneOf } from '../rules/draft';
import { neighbours, type SampledColumn } from '../sample';
import { type Agreement, agreementOf, groupsOf } from './agreement';

const REACH = 20;
/** With fewer groups, or fewer rows that could have disagreed, agreement may be luck. */
const [FEWEST_GROUPS, FEWEST_TELLING] = [5, 15];
const LEAST_COVERAGE = 0.3;
/** The strength that a rule needs: less where the odd values are found nowhere else, and least between reports of one thing. */
const [STRONG, STRONG_AGAINST_SLIPS, WEAK] = [0.85, 0.7, 0.3];

interface Dependency extends Agreement {
  by: SampledColumn;
  of: SampledColumn;
}

/** Amounts and days repeat by chance, and name nothing. */
function groupsRows({ profile, tallies, isWhole }: SampledColumn): boolean {
  const { type, sqlType, name, repeated, filled, empty } = profile;
  if (type.kind === 'date' || /DECIMAL|DOUBLE/.test(sqlType) || isAmountName(name)) return false;
  const groups = tallies.filter(({ rows }) => rows >= (isWhole ? 3 : 2)).length;
  return groups >= FEWEST_GROUPS && repeated.rows - repeated.values >= LEAST_COVERAGE * (filled + empty);
}

function isStrong({ strength, chance, compared, dissenters: { length }, allied, novel }: Dependency): boolean {
  const needed = novel >= 0.75 * length ? STRONG_AGAINST_SLIPS : STRONG;
  return strength >= needed && compared * (1 - chance) >= FEWEST_TELLING && allied <= length / 3;
}

/**
 * Many reports of each thing, such as a flight's times from several sources, may agree little. That is believed of the
 * columns of one shape where they mostly agree on one, and differ on another in other rows. Two visits of a patient
 * differ on all their dates at once.
 */
function reportedAmong(found: readonly Dependency[]): Dependency[] {
  const shapeOf = ({ of }: Dependency): string => of.profile.shapes[0]?.value.replaceAll(/9+/g, '9') ?? '';
  const facts = found.filter((one) => {
    const { repeated, filled, empty } = one.by.profile;
    const hasMany = repeated.rows >= Math.max(0.9 * (filled + empty), 10 * repeated.values);
    const conflicts = one.dissenters.length >= 0.03 * one.compared;
    return hasMany && conflicts && one.chance < 0.05 && one.of.profile.type.kind !== 'number' && /9/.test(shapeOf(one));
  });
  const backs = (anchor: Dependency, other: Dependency): boolean => {
    if (anchor.strength < STRONG_AGAINST_SLIPS || shapeOf(anchor) !== shapeOf(other)) return false;
    const known = new Set(anchor.dissenters);
    return other.dissenters.filter((row) => !known.has(row)).length > other.dissenters.length / 2;
  };
  return facts.filter((one) => facts.some((other) => backs(one, other) || backs(other, one)));
}

/** The rows that it vouches for. A column that is named as an id is the likelier cause of the others. */
const merit = ({ strength, compared, by }: Dependency): number =>
  strength ** 4 * compared * (isIdName(by.profile.name) ? 1.1 : 1);

/**
 * A wrong value in the deciding column puts its row in a strange group, where its sound cells stand out. Grouping by a
 * second column too leaves such a row alone. This is the one that spares the most rows, if that is worth it.
 */
function witnessOf({ by, of, dissenters }: Dependency, all: readonly Dependency[]): SampledColumn | undefined {
  const others = dissenters.length > 0 ? all.filter((other) => other.by === by && other.of !== of) : [];
  const witnesses = others.map((other) => {
    const pairOf = (row: number): number => (of.codes[row] ?? 0) * of.codes.length + (other.of.codes[row] ?? 0);
    const strange = new Set(other.dissenters);
    // The two cells are sound where they go together in rows that fit their group.
    const sound = new Set([...of.codes.keys()].filter((row) => !strange.has(row)).map(pairOf));
    return { column: other.of, spared: dissenters.filter((row) => strange.has(row) && sound.has(pairOf(row))).length };
  });
  const [best] = witnesses.sort((a, b) => b.spared - a.spared);
  return best && best.spared >= Math.max(2, dissenters.length / 10) ? best.column : undefined;
}

function draftOf(found: Dependency, strong: readonly Dependency[]): RuleDraft {
  const { name, filled, empty } = found.of.profile;
  const isSure = strong.includes(found);
  const by = [found.by, isSure && witnessOf(found, strong)].flatMap((part) => (part ? part.profile.name : []));
  // Where whole groups are empty, or most rows, the value is one that may be missing.
  const rejectsEmpty = filled > empty && found.gaps > 0 && found.fillable >= 0.9 * found.gaps;
  const placeholders = found.by.tallies.filter(({ value, rows }) => rows > 1 && isPlaceholder(value));
  return {
    node: {
      kind: 'consistent',
      column: name,
      by,
      ...(rejectsEmpty && { empty: 'reject' }),
      ...(placeholders.length > 0 && { onlyWhen: noneOf(found.by.profile.name, placeholders) }),
      ...(!isSure && { severity: 'warn' }),
    },
    words: `Rows with the same ${listed(by)} have the same ${name}`,
    reason: (rejects, example) => holdsIn(filled + empty, rejects, example),
    mostRejects: isSure ? (rejectsEmpty ? empty : 0) + 0.25 * filled : Infinity,
    trust: isSure ? found.strength : found.strength / 2,
  };
}

/** For each column, the rule of the one that decides it best. */
export function dependencyDrafts(sample: readonly SampledColumn[]): RuleDraft[] {
  const varied = sample.filter(({ tallies }) => tallies.length > 1 && (tallies[0]?.rows ?? 0) > 1);
  const [strong, weak]: [Dependency[], Dependency[]] = [[], []];
  for (const by of varied.filter(groupsRows)) {
    const groups = groupsOf(by);
    const found = neighbours(varied, by, REACH)
      .map((of) => ({ by, of, ...agreementOf(groups, of) }))
      .filter(({ strength }) => strength >= WEAK);
    strong.push(...found.filter(isStrong));
    weak.push(...reportedAmong(found));
  }
  // A column that is in dispute decides nothing.
  const sound = strong.filter(({ by }) => !weak.some(({ of }) => of === by));
  return varied.flatMap((column) => {
    const bestOf = (tier: Dependency[]): Dependency | undefined =>
      tier.filter(({ of }) => of === column).toSorted((a, b) => merit(b) - merit(a))[0];
    const best = bestOf(sound) ?? bestOf(weak);
    return best ? draftOf(best, sound) : [];
  });
}
