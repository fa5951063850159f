import type { NodeProps } from '@xyflow/react';
import { ChartColumn, Grid2x2X } from 'lucide-react';
import type { ReactElement } from 'react';
import { hasRole, isEnabled, kindOf, takesRows } from '../../nodes/registry';
import { errorTableName } from '../../nodes/target';
import { openProfile } from '../profile/store';
import { useRun } from '../state/run-store';
import { IconButton } from '../ui/Button';
import { iconOf, KindIcon } from '../ui/KindIcon';
import { Status } from '../ui/Status';
import { useCanvas } from './canvas-store';
import { type Caption, cardCaption, errorTableCaption } from './captions';
import type { PieceNode } from './elements';
import { useFacts } from './facts';
import { NodeName } from './NodeName';
import styles from './pieces.module.css';
import { Port } from './Port';

function ProfileButton({ source, isAtHand }: { source: string; isAtHand: boolean }): ReactElement {
  return (
    <IconButton
      label={`Profile ${source}`}
      icon={ChartColumn}
      className={`${styles.profile} nodrag`}
      data-detail
      tabIndex={isAtHand ? 0 : -1}
      onClick={() => openProfile({ source })}
    />
  );
}

function Foot({ label, caption }: { label?: string; caption: Caption }): ReactElement {
  const { text, tone, detail, isProblem } = caption;
  return (
    <div className={styles.foot} data-detail>
      {label && <span className={styles.kind}>{label}</span>}
      <span className={styles.caption} title={detail ?? text} data-count={!isProblem || undefined}>
        {tone ? <Status tone={tone}>{text}</Status> : text}
      </span>
    </div>
  );
}

/** A source, a step or a target. */
export function Card({ data: { piece }, selected }: NodeProps<PieceNode>): ReactElement | null {
  const node = useFacts(({ graph }) => graph.find(piece.name));
  const caption = useFacts((facts) => node && cardCaption(node, facts));
  const isRunning = useRun(({ progress }) => progress?.node === piece.name);
  const soFar = useRun(({ progress }) => (progress?.node === piece.name ? progress.detail : undefined));
  const hasFileOver = useCanvas(({ fileOver }) => fileOver === piece.name);
  if (!node || !caption) return null;
  const kind = kindOf(node);
  const summary = kind.summary(node);
  const isSource = hasRole(node, 'source');
  const isTarget = hasRole(node, 'target');
  const isFeeding = piece.block.fed.length > 0;
  return (
    <div
      className={styles.card}
      data-slim={isTarget || undefined}
      data-source-node={isSource && !node.connection ? node.name : undefined}
      data-file-over={hasFileOver || undefined}
      data-off={!isEnabled(node) || undefined}
      data-problem={caption.isProblem && caption.tone}
      data-running={isRunning || undefined}
    >
      <div className={styles.heading} title={kind.label}>
        <KindIcon icon={iconOf(node)} />
        <NodeName name={node.name} className={styles.title} />
      </div>
      {!isTarget && (
        <span className={styles.summary} title={summary} data-detail>
          {summary === node.name ? kind.label : summary}
        </span>
      )}
      <Foot
        label={isTarget ? kind.label : undefined}
        caption={
          hasFileOver ? { text: node.files ? 'Drop to add' : 'Drop to replace' } : soFar ? { text: soFar } : caption
        }
      />
      {isSource && !caption.isProblem && !hasFileOver && <ProfileButton source={node.name} isAtHand={selected} />}
      {takesRows(node) && <Port id="in" look={node.from === undefined ? 'open' : 'spare'} />}
      <Port id="out" look={isTarget ? 'fixed' : isFeeding ? 'used' : 'open'} />
      <Port id="errors" look="fixed" />
    </div>
  );
}

export function ErrorTable({ data: { piece } }: NodeProps<PieceNode>): ReactElement {
  const name = errorTableName(piece.name);
  const caption = useFacts((facts) => errorTableCaption(piece.name, facts));
  return (
    <div className={styles.card} data-slim data-errors>
      <div className={styles.heading}>
        <Grid2x2X aria-hidden />
        <span className={styles.title} title={name}>
          {name}
        </span>
      </div>
      <Foot label="Error table" caption={caption} />
      <Port id="in" look="fixed" />
    </div>
  );
}
