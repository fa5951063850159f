import {
  Asterisk,
  CalendarCheck,
  Cloud,
  Code,
  Copy,
  Database,
  Equal,
  FileSpreadsheet,
  Funnel,
  GitCompareArrows,
  Grid3x3,
  KeyRound,
  Link2,
  ListChecks,
  type LucideIcon,
  Merge,
  Regex,
  Ruler,
  Sigma,
  Sparkles,
  SquareFunction,
  Table2,
  TextSearch,
  Wrench,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';

const ICONS: Record<string, LucideIcon> = {
  asterisk: Asterisk,
  calendar: CalendarCheck,
  cloud: Cloud,
  code: Code,
  combine: Merge,
  equal: Equal,
  duplicates: Copy,
  file: FileSpreadsheet,
  database: Database,
  filter: Funnel,
  function: SquareFunction,
  grid: Grid3x3,
  key: KeyRound,
  link: Link2,
  list: ListChecks,
  lookup: TextSearch,
  reconcile: GitCompareArrows,
  regex: Regex,
  ruler: Ruler,
  sigma: Sigma,
  sparkles: Sparkles,
  table: Table2,
  wrench: Wrench,
};

export const iconOf = (node: FlowNode): string => (node.connection ? 'database' : kindOf(node).icon);

/** The picture for a node kind's `icon`. */
export function KindIcon({ icon }: { icon: string }): ReactElement {
  const Icon = ICONS[icon] ?? Code;
  return <Icon aria-hidden />;
}
