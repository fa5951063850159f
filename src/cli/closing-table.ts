import { counted, errorsAndWarnings, formatCount, listed } from '../errors/wording';
import { skippedFilesInWords, skippedInWords } from '../files/findings';
import { publishedShare } from '../govern/rule-results';
import { duplicatesInWords } from '../nodes/match/duplicates';
import type { Account, RunStatus, Summary, TargetSummary } from '../run/results';
import { onlyWarns, STATUS_WORDS, tellingStatuses } from '../run/summary';
import { hasLoaded } from '../run/workspace/runs';

const ENDINGS: Record<RunStatus, string> = {
  done: 'Done, with no errors',
  warning: 'Done, with errors in the error table',
  error: 'Stopped, and no target changed',
};

function targetLines(name: string, counts: TargetSummary, isLoaded: boolean): string[] {
  const terms = (keys: (keyof Account)[], always: number): string =>
    keys
      .filter((key, i) => i < always || counts[key] > 0)
      .map((key) => `${formatCount(counts[key])} ${key}`)
      .join(' + ');
  const rules = Object.entries(counts.violations);
  const warnings = new Map(Object.entries(counts.warnings ?? {}));
  const width = Math.max(...rules.map(([rule]) => rule.length));
  const { passed, inserted, updated } = counts;
  const merged =
    isLoaded && inserted < passed ? `; ${formatCount(inserted)} inserted, ${formatCount(updated)} updated` : '';
  const dropped = (['superseded', 'discarded'] as const).map((key) =>
    counts[key] > 0 ? `; ${counted(counts[key], 'waiting row')} ${key}` : '',
  );
  const statuses = tellingStatuses(counts.errors).map(
    (status) => `${formatCount(counts.errors?.[status] ?? 0)} ${STATUS_WORDS[status].toLowerCase()}`,
  );
  return [
    `${name}: ${terms(['read', 'recycled', 'added'], 1)} = ${terms(['passed', 'rejected', 'filtered'], 2)}${merged}${dropped.join('')}`,
    ...rules.map(([rule, count]) => {
      const [number = '', ...words] = errorsAndWarnings(count, warnings.get(rule)).split(' ');
      return `  ${rule.padEnd(width)}  ${number.padStart(9)} ${words.join(' ')}`;
    }),
    ...(statuses.length > 0 ? [`  Errors: ${statuses.join(', ')}`] : []),
    ...(counts.skippedFiles ? [`  ${skippedFilesInWords(counts.skippedFiles)}`] : []),
  ];
}

export const publicationLines = ({ published = {} }: Summary): string[] =>
  Object.entries(published).flatMap(([name, { sent, skipped, unsent = [] }]) => [
    `${name}: published the results of ${publishedShare(sent, unsent)}`,
    ...skipped.map((rule) => `  ${rule} was skipped, since it has no governUid`),
    ...(unsent.length > 0 ? [`  To send those of ${listed(unsent)} without another load, use sluice publish.`] : []),
  ]);

/** Each target's row account and errors, and how the run ended. */
export function closingTable(summary: Summary, folder: string): string {
  const { targets, status, loadStands } = summary;
  const isLoaded = hasLoaded({ status, summary });
  const lines = Object.entries(targets).flatMap(([name, counts]) => targetLines(name, counts, isLoaded));
  const sources = Object.entries(summary.skipped ?? {}).map(
    ([name, skipped]) => `${name}: skipped ${skippedInWords(skipped)}`,
  );
  const duplicates = Object.entries(summary.duplicates ?? {}).map(
    ([name, found]) => `${name}: ${duplicatesInWords(found)}`,
  );
  const usual = onlyWarns(summary) ? 'Done, with warnings in the error table' : ENDINGS[status];
  const ending = loadStands ? 'Loaded, but publishing failed' : usual;
  return [
    ...sources,
    ...duplicates,
    ...lines,
    ...publicationLines(summary),
    `${ending}. The tables are in ${folder}.`,
  ].join('\n');
}
