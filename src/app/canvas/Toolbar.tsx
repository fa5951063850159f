import { useReactFlow, useViewportStore } from '@xyflow/react';
import { Check, ChevronDown, ChevronsDownUp, ChevronsUpDown, Maximize, Minus, Plus, Split, X } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { counted } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import { InspectorToggle, PaletteToggle } from '../shell/PanelToggles';
import { editFlow } from '../state/flow-store';
import { useView } from '../state/view-store';
import { Button, IconButton } from '../ui/Button';
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu';
import { openBranch } from './actions';
import { branchOf } from './branches';
import { currentScene, focusBranch, setFolded, useScene } from './folding';
import { fitted } from './framing';
import { tidied } from './moves';
import { NextStep } from './NextStep';
import type { Scene } from './scene';
import styles from './Toolbar.module.css';
import { boundsOfScene, firstView, glide } from './use-framing';

function BranchItem({ scene: { graph }, target }: { scene: Scene; target: FlowNode }): ReactElement {
  const isFocused = useView(({ branch }) => branch === target.name);
  const nodes = [...branchOf(graph, target)];
  const sources = nodes.filter((node) => hasRole(node, 'source')).map(({ name }) => name);
  return (
    <MenuItem
      hint={isFocused ? <Check aria-hidden /> : counted(nodes.filter((n) => hasRole(n, 'constraint')).length, 'rule')}
      onSelect={() => openBranch(target.name)}
    >
      {[sources.join(', '), target.name].filter(Boolean).join(' → ')}
    </MenuItem>
  );
}

function BranchMenu({ scene }: { scene: Scene }): ReactElement | null {
  const branch = useView((state) => state.branch);
  const { targets } = scene.graph;
  if (targets.length < 2) return null;
  const all = `All ${targets.length} branches`;
  const trigger = (
    <Button variant="quiet" icon={Split} className={styles.branch} aria-label={`Branch in view: ${branch ?? all}`}>
      <span>{branch ?? all}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <div className={styles.focus} data-on={branch !== undefined || undefined}>
      <Menu trigger={trigger} align="start">
        <MenuItem hint={branch === undefined && <Check aria-hidden />} onSelect={() => focusBranch(undefined)}>
          {all}
        </MenuItem>
        <MenuSeparator />
        {targets.map((target) => (
          <BranchItem key={target.name} scene={scene} target={target} />
        ))}
      </Menu>
      {branch !== undefined && <IconButton label="Show all branches" icon={X} onClick={() => focusBranch(undefined)} />}
    </div>
  );
}

function FoldAll({ scene }: { scene: Scene }): ReactElement | null {
  const checkpoints = scene.pieces.filter(({ type }) => type === 'checkpoint');
  if (checkpoints.length < 2) return null;
  const folds = checkpoints.some(({ block }) => !block.isFolded);
  const names = checkpoints.map(({ name }) => name);
  return (
    <IconButton
      label={folds ? 'Fold all checkpoints' : 'Open all checkpoints'}
      icon={folds ? ChevronsDownUp : ChevronsUpDown}
      onClick={() => setFolded(names, folds)}
    />
  );
}

function ViewControls(): ReactElement {
  const { zoomIn, zoomOut, zoomTo, setViewport } = useReactFlow();
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const fit = (): void => void setViewport(fitted(boundsOfScene(currentScene()), { width, height }), glide());
  const tidy = (): void => {
    editFlow(tidied);
    void setViewport(firstView(currentScene(), { width, height }), glide());
  };
  return (
    <>
      <Button variant="quiet" onClick={tidy}>
        Tidy up
      </Button>
      <hr />
      <IconButton label="Zoom out" icon={Minus} onClick={() => void zoomOut(glide())} />
      <Button variant="quiet" className={styles.zoom} title="Zoom to 100%" onClick={() => void zoomTo(1, glide())}>
        {percent}%
      </Button>
      <IconButton label="Zoom in" icon={Plus} onClick={() => void zoomIn(glide())} />
      <IconButton label="Fit the flow in view" icon={Maximize} onClick={fit} />
    </>
  );
}

/** Above the drawing and not on it, so that it covers no node. */
export const Toolbar = memo(function Toolbar(): ReactElement {
  const scene = useScene();
  return (
    <div className={styles.toolbar} data-leaves-keys>
      <PaletteToggle />
      <BranchMenu scene={scene} />
      <div className={styles.next}>{scene.pieces.length > 0 && <NextStep />}</div>
      <FoldAll scene={scene} />
      {scene.pieces.length > 0 && <ViewControls />}
      <InspectorToggle />
    </div>
  );
});
