import { ChartColumn } from 'lucide-react';
import type { ReactElement } from 'react';
import { hasRole } from '../../nodes/registry';
import type { Panel } from '../results/panel';
import { IconButton } from '../ui/Button';
import { type ProfileRequest, openProfile } from './store';

function askedBy({ table, graph }: Panel): ProfileRequest | undefined {
  if (table?.role === 'target' || table?.role === 'errors') return { table: table.name };
  const node = table?.role === 'rows' ? graph.find(table.name) : undefined;
  return node && hasRole(node, 'source') ? { source: node.name } : undefined;
}

/** The way from the results panel to the profile of the source, target or error table that it shows. */
export function ProfileButton({ panel }: { panel: Panel }): ReactElement | undefined {
  const asked = askedBy(panel);
  return asked && <IconButton icon={ChartColumn} label="Profile this table" onClick={() => openProfile(asked)} />;
}
