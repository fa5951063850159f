import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { problemOf, SluiceError } from '../../errors/sluice-error';
import { counted, formatCount } from '../../errors/wording';
import type { TableProfile } from '../../profile/types';
import { viewOf } from '../../profile/views';
import type { TableView } from '../../run/results';
import type { ProfileRecord } from '../../workspace/records';
import { RulePicker } from '../column-rules/RulePicker';
import { useRuleColumns } from '../column-rules/use-rule-columns';
import { engine } from '../engine/client';
import { tableOf } from '../engine/profile-table';
import { FilterBar } from '../grid/FilterBar';
import { Grid } from '../grid/Grid';
import type { PagedRows } from '../grid/paged-rows';
import { LAYOUTS } from '../results/layouts';
import { openRows } from '../results/open-rows';
import { Placeholder } from '../results/Placeholder';
import { useLoaded } from '../results/use-loaded';
import { Waiting } from '../results/Waiting';
import { flowRef } from '../state/flow-store';
import { Sheet } from '../ui/Sheet';
import styles from './page.module.css';
import { pick, type Sought, usePicked } from './store';

interface RowsProps {
  record: ProfileRecord;
  profile: TableProfile;
  /** Where a header's rule would go. */
  node?: string;
}

async function rowsOf({ id, subject }: ProfileRecord, view: TableView): Promise<PagedRows> {
  if (await engine().isCurrent(flowRef(), id)) return openRows(tableOf(flowRef(), subject), view);
  throw new SluiceError({
    cause: 'The flow no longer has the rows that this report is of.',
    remedy: 'Profile the table as it is now, and its figures will show their rows.',
  });
}

function Rows({ record, profile, node, picked }: RowsProps & { picked: Sought }): ReactElement {
  const isSource = 'source' in record.subject;
  const [{ focus }] = useState(() => (picked.what === 'all' ? {} : viewOf(profile, picked, isSource)));
  const [view, setView] = useState<TableView>({});
  const {
    value: rows,
    error,
    isWaiting,
  } = useLoaded(useMemo(() => () => rowsOf(record, { ...view, focus }), [record, view, focus]));
  const layout = useMemo(() => {
    const names = profile.columns.map(({ name }) => name);
    return isSource ? LAYOUTS.rows(['Row', ...names], []) : LAYOUTS.target(names, []);
  }, [profile, isSource]);
  const columns = useRuleColumns(layout, node);
  const problem = error === undefined ? undefined : problemOf(error);
  const count = rows ? `${formatCount(rows.shape.rows)} of ${counted(rows.shape.total, 'row')}` : 'Rows';
  return (
    <Sheet
      title={focus?.label ?? 'All rows'}
      description={`${count} in ${record.title}`}
      onClose={() => pick(undefined)}
    >
      <div className={styles.rows}>
        {rows && !!view.filters?.length && (
          <FilterBar shape={rows.shape} columns={layout} view={view} onView={setView} />
        )}
        {problem && <Placeholder title={problem.cause}>{problem.remedy}</Placeholder>}
        {rows?.shape.rows === 0 && <Placeholder title="No rows match" />}
        {rows && rows.shape.rows > 0 && (
          <Grid
            label={record.title}
            rows={rows}
            columns={columns}
            view={view}
            onView={setView}
            sought={focus?.column}
          />
        )}
        {isWaiting && <Waiting label="Fetching the rows" />}
      </div>
      <RulePicker />
    </Sheet>
  );
}

/** The rows behind the figure that was clicked. */
export function RowsDialog(props: RowsProps): ReactElement | undefined {
  const { picked } = usePicked();
  useEffect(() => () => pick(undefined), []);
  return picked && <Rows {...props} picked={picked} />;
}
