import { type ReactElement, useId } from 'react';
import type { MatchNode } from '../../nodes/match';
import { THRESHOLDS, USUAL_THRESHOLD } from '../../nodes/match/levels';
import { setValues } from '../inspector/field-edits';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame, Note } from '../inspector/fields/Frame';
import { useAnalysis } from '../state/analysis-store';
import styles from './duplicates.module.css';
import { percent, stepsInWords } from './words';

/** The slider, with what a step either way would change. */
export function Threshold({ node, id }: { node: MatchNode; id?: string }): ReactElement {
  const { threshold = USUAL_THRESHOLD } = node;
  const gesture = useId();
  const found = useAnalysis(({ analysis }) => analysis.counts[node.name]?.duplicates);
  const stop = THRESHOLDS.findIndex((one) => one >= threshold);
  return (
    <div className={styles.threshold}>
      <span>Find more</span>
      <input
        id={id}
        type="range"
        aria-label="How sure"
        aria-valuetext={`From ${percent(threshold)}`}
        min={0}
        max={THRESHOLDS.length - 1}
        value={stop}
        onChange={({ target }) => setValues(node, { threshold: THRESHOLDS[target.valueAsNumber] }, gesture)}
      />
      <span>Be surer</span>
      {found && <Note>{stepsInWords(found, threshold)}</Note>}
    </div>
  );
}

export function ThresholdEditor({ id, node, field, value = USUAL_THRESHOLD }: EditorProps<number>): ReactElement {
  const note = node.action ? 'It changes what waits for review, and never what is rejected or merged.' : '';
  return (
    <Frame id={id} field={field} aside={<Note>From {percent(value)}</Note>} note={note}>
      <Threshold node={node} id={id} />
    </Frame>
  );
}
