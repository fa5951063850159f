import { type LucideIcon, Monitor, Moon, Sun } from 'lucide-react';
import type { ReactElement } from 'react';
import { type Theme, usePreferences } from '../state/preferences';
import { IconButton } from '../ui/Button';
import { Menu, MenuItem } from '../ui/Menu';

const THEMES: Record<Theme, { label: string; icon: LucideIcon }> = {
  system: { label: 'System', icon: Monitor },
  light: { label: 'Light', icon: Sun },
  dark: { label: 'Dark', icon: Moon },
};

export function ThemeMenu(): ReactElement {
  const chosen = usePreferences(({ theme }) => theme);
  return (
    <Menu trigger={<IconButton label="Theme" icon={THEMES[chosen].icon} />}>
      {Object.entries(THEMES).map(([theme, { label, icon }]) => (
        <MenuItem
          key={theme}
          icon={icon}
          hint={theme === chosen && 'In use'}
          onSelect={() => usePreferences.setState({ theme: theme as Theme })}
        >
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
