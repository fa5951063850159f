import type { TemplateValues } from '../http/values';

interface Execution {
  flow: string;
  session: number;
  /** Local time, as `YYYY-MM-DD HH:MM:SS`. */
  now: string;
  /** Known only to a call that follows a target. */
  result?: { code: number; type: string; detail: string };
}

/** With no leading zeros, so that each is a number in a JSON body too. */
function partsOf(time: string): string[] {
  const [, ...parts] = /^(\d{4})-(\d\d)-(\d\d)/.exec(time) ?? [];
  return parts.map((part) => String(Number(part)));
}

/** The execution parameters that every run has, under those that the user gave. */
function withSystemParameters(
  given: Readonly<Record<string, string>>,
  { flow, session, now, result }: Execution,
): Record<string, string> {
  const [year = '', month = '', date = ''] = partsOf(now);
  const period = ['refStartTime', 'refEndTime'].flatMap((name) => {
    const time = given[name] ?? now;
    return [[name, time], ...['Year', 'Month', 'Date'].map((part, i) => [name + part, partsOf(time)[i] ?? ''])];
  });
  return {
    workId: String(session),
    processId: flow,
    ...(Object.fromEntries(period) as Record<string, string>),
    now,
    year,
    month,
    date,
    trigger: 'manual',
    resultCode: String(result?.code ?? 0),
    resultType: result?.type ?? 'running',
    resultDetail: result?.detail ?? 'The run is under way.',
    ...given,
  };
}

export const during = <Host extends TemplateValues>(execution: Execution, host: Host): Host => ({
  ...host,
  parameters: withSystemParameters(host.parameters, execution),
});

export const isSystemParameter = (name: string): boolean =>
  Object.hasOwn(withSystemParameters({}, { flow: '', session: 0, now: '' }), name);
