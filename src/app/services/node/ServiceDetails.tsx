import { Download } from 'lucide-react';
import { Fragment, type ReactElement, useState } from 'react';
import { counted, formatCount } from '../../../errors/wording';
import type { ServiceNode } from '../../../nodes/dq-service';
import type { TagCount } from '../../../nodes/service-counts';
import { engine } from '../../engine/client';
import { CellText } from '../../grid/CellText';
import { Note } from '../../inspector/fields/Frame';
import { ProblemText } from '../../inspector/ProblemNote';
import { flowRef } from '../../state/flow-store';
import { useLastRun } from '../../state/run-store';
import { Button } from '../../ui/Button';
import { saveFile } from '../../ui/save-file';
import { Status } from '../../ui/Status';
import { CATEGORY_LOOKS } from '../categories';
import styles from '../services.module.css';
import { useTask } from '../use-task';
import { useService } from './use-service';

const FIRST_TAGS = 5;

function Value({ cells }: { cells: string[] }): ReactElement {
  const filled = cells.slice(0, cells.findLastIndex(Boolean) + 1);
  if (filled.length === 0) return <i>empty</i>;
  return (
    <code>
      {filled.map((cell, index) => (
        <Fragment key={index}>
          {index > 0 && ' | '}
          <CellText text={cell} whole />
        </Fragment>
      ))}
    </code>
  );
}

function Tag({
  found: { tag, category, rows, examples },
  help,
}: {
  found: TagCount;
  help?: string | null;
}): ReactElement {
  const { tone, label } = CATEGORY_LOOKS[category];
  return (
    <details className={styles.tag} open={category === 'CLEANSED'}>
      <summary title={`${label}. ${help ?? ''}`}>
        <Status tone={tone} /> <span>{tag || label}</span> <b>{formatCount(rows)}</b>
      </summary>
      {help && <Note>{help}</Note>}
      <dl>
        {examples.map(({ before, after }, index) => (
          <Fragment key={index}>
            <dt>Before</dt>
            <dd>
              <Value cells={before} />
            </dd>
            <dt>After</dt>
            <dd>
              <Value cells={after} />
            </dd>
          </Fragment>
        ))}
      </dl>
    </details>
  );
}

/** A service's counts by tag, each with values before and after, and Merge & Export. */
export function ServiceDetails({ node, tags }: { node: ServiceNode; tags: readonly TagCount[] }): ReactElement {
  const service = useService(node);
  const { run, stale } = useLastRun();
  const [showsAll, setShowsAll] = useState(false);
  const { isBusy, problem, start } = useTask();
  const shown = showsAll ? tags : tags.slice(0, FIRST_TAGS);
  const merge = async (): Promise<void> =>
    saveFile(await engine().merged(flowRef(), node.name, stale ? undefined : run?.session), `${node.name} merged.csv`);
  return (
    <>
      <div role="group" aria-label="Tags">
        {shown.map((found) => (
          <Tag
            key={`${found.tag} ${found.category}`}
            found={found}
            help={service?.tags?.find(({ name }) => name === found.tag)?.description}
          />
        ))}
        {shown.length < tags.length && (
          <Button variant="link" onClick={() => setShowsAll(true)}>
            {counted(tags.length - shown.length, 'more tag')}
          </Button>
        )}
      </div>
      <Button
        icon={Download}
        title="The source's rows, with the services' outputs beside them"
        aria-disabled={isBusy}
        onClick={() => start(merge)}
      >
        {isBusy ? 'Merging…' : 'Merge & Export'}
      </Button>
      {problem && <ProblemText {...problem} />}
    </>
  );
}
