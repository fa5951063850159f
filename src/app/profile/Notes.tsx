import type { ReactElement } from 'react';
import { describeProblem, isCancellation, problemOf } from '../../errors/sluice-error';
import type { FlowNode } from '../../nodes/kind';
import type { ProfileRecord } from '../../workspace/records';
import { Ambiguities } from '../inspector/source/Ambiguities';
import { Banner } from '../results/RunNotice';
import { formatMoment } from '../runs/run-words';
import { addSheet } from '../state/node-actions';
import { useSourceDescription } from '../state/source-description';
import { Button } from '../ui/Button';
import styles from './page.module.css';
import { type ProfileRequest, openProfile } from './store';
import type { Advice } from './use-advice';

interface NotesProps {
  asked: ProfileRequest;
  record?: ProfileRecord;
  source?: FlowNode;
  advice?: Advice;
}

/** What a reader must know, or decide, before going by the profile. */
export function Notes({ asked, record, source, advice }: NotesProps): ReactElement {
  const { description } = useSourceDescription(source?.name);
  const sheet = 'source' in asked ? asked.sheet : undefined;
  return (
    <div className={styles.notes}>
      {source && description && <Ambiguities source={source} columns={description.columns} />}
      {'record' in asked && record && (
        <Banner tone="unknown" title={`A stored report, of ${formatMoment(record.startedAt)}.`}>
          <Button
            variant="link"
            onClick={() => openProfile('stored' in record.subject ? { table: record.title } : record.subject)}
          >
            Profile the table as it is now
          </Button>
        </Banner>
      )}
      {'source' in asked && sheet !== undefined && (
        <Banner tone="unknown" title="The source reads another sheet.">
          To give this one rules,{' '}
          <Button variant="link" onClick={() => openProfile({ source: addSheet(asked.source, sheet) })}>
            add it as a source
          </Button>
        </Banner>
      )}
      {advice?.error !== undefined && (
        <Banner tone="warned" title="No rules were suggested.">
          {isCancellation(advice.error) ? 'The search was cancelled.' : describeProblem(problemOf(advice.error))}{' '}
          <Button variant="link" onClick={advice.retry}>
            Try again
          </Button>
        </Banner>
      )}
    </div>
  );
}
