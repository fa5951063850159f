import { FileText, Gauge } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TargetSummary } from '../../run/results';
import type { RunRecord } from '../../run/workspace/runs';
import type { Panel } from '../results/panel';
import { navigate, scorecardOf } from '../state/route';
import { Button } from '../ui/Button';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../ui/Menu';
import { saveReport, sendToOwners } from './open';

interface ReportProps {
  run: RunRecord;
  /** Examples come from a run's error tables, which only the latest run still has. */
  hasTables: boolean;
}

function ReportItems({ run, hasTables }: ReportProps): ReactElement {
  return (
    <>
      <MenuItem disabled={!hasTables} hint={!hasTables && 'latest run only'} onSelect={() => saveReport(run, true)}>
        Report with example values
      </MenuItem>
      <MenuItem onSelect={() => saveReport(run, false)}>Report without example values</MenuItem>
    </>
  );
}

export function ReportMenu(props: ReportProps): ReactElement {
  return (
    <Menu trigger={<Button icon={FileText}>Download report</Button>}>
      <ReportItems {...props} />
    </Menu>
  );
}

/** A first run has nothing to compare with, so the button comes with the second. */
export function ScorecardButton({ run }: { run?: RunRecord }): ReactElement | null {
  if (!run || run.session < 2) return null;
  return (
    <Button icon={Gauge} onClick={() => navigate(scorecardOf(run.flowId))}>
      Scorecard
    </Button>
  );
}

/** The download menu's ways to tell others of a run. */
export function OwnerItems({ panel: { last, records } }: { panel: Panel }): ReactElement | null {
  if (!last.writer) return null;
  const isOpen = ({ errors }: TargetSummary): boolean => !!errors && errors.new + errors.open > 0;
  const hasErrors = !!records.errors?.rows || Object.values(last.writer.summary?.targets ?? {}).some(isOpen);
  const { flowId } = last.writer;
  return (
    <>
      <MenuSeparator />
      <MenuLabel>Tell others</MenuLabel>
      <MenuItem onSelect={() => navigate(scorecardOf(flowId))}>Open the scorecard</MenuItem>
      <ReportItems run={last.writer} hasTables />
      {hasErrors && <MenuItem onSelect={sendToOwners}>Send errors to their owners…</MenuItem>}
    </>
  );
}
