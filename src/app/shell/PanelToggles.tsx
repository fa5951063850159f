import { PanelLeftClose, PanelLeftOpen, PanelRightClose, PanelRightOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { usePreferences } from '../state/preferences';
import { useView } from '../state/view-store';
import { Button } from '../ui/Button';

// A folded panel leaves nothing of itself on the screen, so its button then says in words what it brings back.

export function PaletteToggle(): ReactElement {
  const isFolded = usePreferences((state) => state.isPaletteFolded);
  const label = `${isFolded ? 'Show' : 'Hide'} the columns and nodes`;
  return (
    <Button
      variant="quiet"
      icon={isFolded ? PanelLeftOpen : PanelLeftClose}
      aria-label={label}
      title={label}
      data-icon-only={!isFolded || undefined}
      onClick={() => usePreferences.setState({ isPaletteFolded: !isFolded })}
    >
      {isFolded && 'Columns and nodes'}
    </Button>
  );
}

export function InspectorToggle(): ReactElement | null {
  const isFolded = useView((state) => state.isInspectorFolded);
  const hasSelection = useView(({ selected }) => selected.length > 0);
  if (!hasSelection) return null;
  const label = `${isFolded ? 'Show' : 'Hide'} the settings`;
  return (
    <Button
      variant={isFolded ? 'plain' : 'quiet'}
      icon={isFolded ? PanelRightOpen : PanelRightClose}
      aria-label={label}
      title={label}
      data-icon-only={!isFolded || undefined}
      onClick={() => useView.setState({ isInspectorFolded: !isFolded })}
    >
      {isFolded && 'Settings'}
    </Button>
  );
}
