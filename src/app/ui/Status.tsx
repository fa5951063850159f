import { CircleCheck, CircleDashed, CircleX, Sparkles, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import styles from './Status.module.css';

const ICONS = {
  passed: CircleCheck,
  mended: Sparkles,
  warned: TriangleAlert,
  rejected: CircleX,
  unknown: CircleDashed,
};

export type Tone = keyof typeof ICONS;

/** A count or a word in a status colour, with the icon that says the same without colour. */
export function Status({ tone, pill, children }: { tone: Tone; pill?: boolean; children?: ReactNode }): ReactElement {
  const Icon = ICONS[tone];
  return (
    <span className={styles.status} data-tone={tone} data-pill={pill || undefined}>
      <Icon aria-hidden />
      {children}
    </span>
  );
}
