import { Sparkles } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { counted, formatCount, isMatch } from '../../errors/wording';
import { sameName } from '../../expression/column';
import type { Line } from '../../flow/line-up';
import type { ColumnMatch } from '../../profile/column-matches';
import fields from '../inspector/fields/fields.module.css';
import { useGraph } from '../inspector/use-graph';
import { Button } from '../ui/Button';
import { NameInput } from './NameInput';
import { tableCalled } from './table-called';
import styles from './tables.module.css';
import type { SampledSide } from './use-sides';

/** A side's column for the line of that name. Without a column, the line has none of that side. */
export interface Pick {
  line: string;
  side: number;
  column?: string;
}

export type ProposedMapping = Required<Pick> & { reason: string };

export const asProposals = (matches: readonly ColumnMatch[], side = 0): ProposedMapping[] =>
  matches.map(({ wanted, offered, reason }) => ({ line: wanted, side, column: offered, reason }));

interface MappingGridProps {
  /** What the lines are. */
  heading: string;
  sides: readonly SampledSide[];
  lines: readonly Line[];
  proposals: readonly ProposedMapping[];
  /** What a cell with no column means. */
  gap: string;
  onPick: (picks: readonly Pick[]) => void;
  onRename?: (line: number, name: string) => void;
  /** A last cell for each line. */
  extra?: { heading: string; cell: (line: number) => ReactNode };
}

type CellProps = { line: Line; side: number; grid: MappingGridProps };

function Cell({ line, side, grid: { sides, proposals, gap, onPick } }: CellProps): ReactElement {
  const { name, columns, samples } = sides[side] as SampledSide;
  const given = line.cells[side];
  const column = given === undefined ? '' : (columns.find((other) => sameName(other, given)) ?? given);
  const proposal = proposals.find((one) => one.line === line.name && one.side === side);
  const examples = [...new Set(samples?.get(column))].slice(0, 3).join(', ');
  return (
    <td>
      <div className={styles.cell}>
        <select
          className={fields.select}
          aria-label={`${line.name} in ${name}`}
          title={column}
          data-gap={column === '' || undefined}
          value={column}
          onChange={({ target }) => onPick([{ line: line.name, side, column: target.value || undefined }])}
        >
          <option value="">{gap}</option>
          {column !== '' && !columns.includes(column) && <option value={column}>{column} (gone)</option>}
          {columns.map((other) => (
            <option key={other} value={other}>
              {other}
            </option>
          ))}
        </select>
        {proposal ? (
          <button type="button" className={styles.proposal} onClick={() => onPick([proposal])}>
            <strong>Use {proposal.column}</strong> <small>{proposal.reason}</small>
          </button>
        ) : (
          <small title={examples}>{examples}</small>
        )}
      </div>
    </td>
  );
}

const AT_A_TIME = 40;
const FEW_LINES = 10;

/** Lines columns up: one line for each that is wanted, and in it the column of each side that fills it. */
export function MappingGrid(grid: MappingGridProps): ReactElement {
  const { heading, sides, lines, proposals, onPick, onRename, extra } = grid;
  const graph = useGraph();
  const [query, setQuery] = useState('');
  const [most, setMost] = useState(AT_A_TIME);
  const names = lines.map(({ name }) => name);
  const found = [...lines.entries()].filter(([, { name, cells }]) => isMatch([name, ...cells].join(' '), query));
  const isSearchable = lines.length > FEW_LINES || query !== '';
  return (
    <>
      {(isSearchable || proposals.length > 0) && (
        <div className={styles.tools}>
          {proposals.length > 0 && (
            <Button icon={Sparkles} onClick={() => onPick(proposals)}>
              Use {counted(proposals.length, 'proposed match', 'proposed matches')}
            </Button>
          )}
          {isSearchable && (
            <input
              type="search"
              aria-label="Search columns"
              placeholder={`Search ${counted(lines.length, 'column')}`}
              value={query}
              onChange={({ target }) => setQuery(target.value)}
            />
          )}
        </div>
      )}
      <div className={styles.mapping} data-several={sides.length > 1 || undefined}>
        <table aria-label="Column mapping" style={{ minWidth: 290 + 280 * sides.length }}>
          <thead>
            <tr>
              <th className={styles.first}>{heading}</th>
              {sides.map(({ name }, side) => {
                const lacking = lines.filter(({ cells }) => cells[side] === undefined).length;
                return (
                  <th key={name}>
                    {tableCalled(graph, name)} {lacking > 0 && <small>lacks {formatCount(lacking)}</small>}
                  </th>
                );
              })}
              {extra && <th className={styles.last}>{extra.heading}</th>}
            </tr>
          </thead>
          <tbody>
            {found.slice(0, most).map(([index, line]) => (
              // A line keeps its key as it moves, so that its button keeps the focus.
              <tr key={names.indexOf(line.name) === index ? line.name : index}>
                <th scope="row">
                  {onRename ? (
                    <NameInput
                      label={`Name for ${line.name}`}
                      name={line.name}
                      others={names.toSpliced(index, 1)}
                      onRename={(name) => onRename(index, name)}
                    />
                  ) : (
                    line.name
                  )}
                </th>
                {sides.map(({ name }, side) => (
                  <Cell key={name} {...{ line, side, grid }} />
                ))}
                {extra && <td>{extra.cell(index)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
        {found.length > most && (
          <Button variant="link" onClick={() => setMost(most * 3)}>
            Show more ({formatCount(found.length - most)} left)
          </Button>
        )}
      </div>
    </>
  );
}
