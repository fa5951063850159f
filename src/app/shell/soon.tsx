import { type ComponentType, lazy } from 'react';

const parts = import.meta.glob<Record<string, ComponentType>>([
  '../canvas/Canvas.tsx',
  '../palette/Palette.tsx',
  '../inspector/Inspector.tsx',
  '../results/Results.tsx',
  '../runs/RunsPage.tsx',
  '../runs/RunControls.tsx',
]);

/** A part that may not be written yet. */
export const soon = (path: string, name: string): ComponentType =>
  lazy(async () => ({
    default: (await parts[`../${path}.tsx`]?.().catch(console.error))?.[name] ?? (() => <p>{name} is not loadable</p>),
  }));
