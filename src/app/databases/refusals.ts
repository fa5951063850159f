import type { Problem } from '../../errors/sluice-error';
import type { InDatabase } from '../../nodes/in-database';

type Named = InDatabase & { name: string };

export const NO_SERVER: Problem = {
  cause: 'A browser reaches a database only through the Sluice server.',
  remedy: 'Start "sluice serve", and open the whole address that it prints.',
};

export const noCopy = ({ name, table }: Named): Problem => ({
  node: name,
  field: 'table',
  cause: `This browser has no copy of ${table || "the query's rows"} yet.`,
  remedy: `Press Fetch in ${name}.`,
});

export const tooLarge = ({ name, table }: Named): Problem => ({
  node: name,
  field: 'table',
  cause: `${table ? `The table ${table}` : "The query's result"} is too large for the browser, and nothing is loaded from a sample.`,
  remedy: 'Save the flow as a file, and run it with "sluice run".',
});
