import type { NodeProps } from '@xyflow/react';
import { ChevronDown, ChevronRight, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import { hasRole, isEnabled, kindOf, KINDS } from '../../nodes/registry';
import { createNode } from '../state/node-actions';
import { useRun } from '../state/run-store';
import { reveal, select, useView } from '../state/view-store';
import { IconButton } from '../ui/Button';
import { KindIcon } from '../ui/KindIcon';
import { Menu, MenuItem } from '../ui/Menu';
import { Status } from '../ui/Status';
import { showErrorsOf } from './actions';
import { useCanvas } from './canvas-store';
import { checkpointCaption, foldedProblem, ruleCaption } from './captions';
import styles from './checkpoint.module.css';
import type { PieceNode } from './elements';
import { useFacts } from './facts';
import { setFolded } from './folding';
import { namesIn } from './moves';
import { NodeName } from './NodeName';
import { Port } from './Port';

const RULE_KINDS = KINDS.filter(({ role }) => role === 'constraint');

/** A mark for each rule of a folded checkpoint, in the colour of its count. */
function Marks({ names }: { names: readonly string[] }): ReactElement {
  const tones = useFacts((facts) =>
    names.flatMap((name) => facts.graph.find(name) ?? []).map((rule) => ruleCaption(rule, facts)?.tone),
  );
  return (
    <div className={styles.marks} aria-hidden data-count data-detail>
      {tones.map((tone, i) => (
        <span key={i} title={names[i]} data-tone={tone} />
      ))}
    </div>
  );
}

/** The frame around constraints in a row. Its rules are pieces of their own, drawn over it. */
export function Checkpoint({ data: { piece } }: NodeProps<PieceNode>): ReactElement {
  const { first, last, isFolded } = piece.block;
  const names = namesIn(piece.block);
  const holdsSelection = useView(({ selected }) => selected.some((name) => names.includes(name)));
  const input = useFacts(({ graph }) => graph.input(first));
  const isFeeding = useFacts(({ graph }) => graph.fed(last).length > 0);
  const total = useFacts((facts) => checkpointCaption(names, facts));
  const problem = useFacts((facts) => {
    const rules = isFolded ? names.flatMap((name) => facts.graph.find(name) ?? []) : [];
    return foldedProblem(rules, facts);
  });
  const tabIndex = holdsSelection ? 0 : -1;
  const continues = input && hasRole(input, 'constraint');
  const add = <IconButton label="Add a rule" icon={Plus} className="nodrag" tabIndex={tabIndex} />;
  return (
    <div
      className={styles.checkpoint}
      data-folded={isFolded || undefined}
      data-selected={(isFolded && holdsSelection) || undefined}
      data-problem={problem?.tone}
    >
      <div className={styles.head}>
        <IconButton
          label={isFolded ? 'Open the checkpoint' : 'Fold the checkpoint'}
          icon={isFolded ? ChevronRight : ChevronDown}
          className="nodrag"
          aria-expanded={!isFolded}
          tabIndex={tabIndex}
          onClick={(event) => {
            event.stopPropagation();
            setFolded(names, !isFolded);
          }}
        />
        <strong data-detail>Checkpoint</strong>
        <span title={continues ? `These rules see the same rows as ${input.name}.` : undefined}>
          {counted(names.length, continues ? 'more rule' : 'rule')}
        </span>
        <div role="presentation" onClick={(event) => event.stopPropagation()}>
          <Menu trigger={add}>
            {RULE_KINDS.map((kind) => (
              <MenuItem key={kind.kind} onSelect={() => createNode(kind, last.name)}>
                <KindIcon icon={kind.icon} />
                {kind.label}
              </MenuItem>
            ))}
          </Menu>
        </div>
      </div>
      {isFolded && <Marks names={names} />}
      <div className={styles.total} data-count={!problem || undefined} data-detail>
        {problem?.tone ? <Status tone={problem.tone}>{problem.text}</Status> : total}
      </div>
      <Port id="in" look={input ? 'spare' : 'open'} />
      <Port id="out" look={isFeeding ? 'used' : 'open'} />
      <Port id="errors" look="fixed" />
    </div>
  );
}

export function Rule({ data: { piece }, selected }: NodeProps<PieceNode>): ReactElement | null {
  const node = useFacts(({ graph }) => graph.find(piece.name));
  const caption = useFacts((facts) => node && ruleCaption(node, facts));
  const hasBranch = useFacts(({ graph }) => node && graph.fed(node).length > 1);
  const isRunning = useRun(({ progress }) => progress?.node === piece.name);
  const isRenaming = useCanvas(({ renaming }) => renaming === piece.name);
  if (!node) return null;
  const kind = kindOf(node);
  const summary = kind.summary(node);
  const isLast = piece.block.last.name === node.name;
  return (
    <div
      className={styles.rule}
      data-off={!isEnabled(node) || undefined}
      data-problem={caption?.isProblem && caption.tone}
      data-running={isRunning || undefined}
    >
      <KindIcon icon={kind.icon} />
      <div className={styles.words}>
        <span className={styles.summary} title={summary}>
          {summary}
        </span>
        <div className={styles.name} data-detail={!isRenaming || undefined}>
          <NodeName name={node.name} />
          {node.severity === 'warn' && <em>warns</em>}
        </div>
      </div>
      {caption && !caption.tone && <span className={styles.off}>{caption.text}</span>}
      {caption?.tone && (
        <button
          type="button"
          className={styles.count}
          title={caption.detail}
          aria-label={
            caption.isProblem ? `${caption.text}: ${caption.detail}` : `Show ${caption.detail} of ${node.name}`
          }
          tabIndex={selected ? 0 : -1}
          data-count={!caption.isProblem || undefined}
          onClick={(event) => {
            event.stopPropagation();
            if (caption.isProblem) return reveal(node.name, caption.field);
            select(node.name);
            showErrorsOf(node.name);
          }}
        >
          <Status tone={caption.tone} pill={caption.tone !== 'unknown'}>
            {caption.text}
          </Status>
        </button>
      )}
      <Port id="in" look="fixed" />
      <Port id="out" look={isLast ? 'fixed' : hasBranch ? 'used' : 'hidden'} />
    </div>
  );
}
