import type { Category } from '../../services/definition';
import type { Tone } from '../ui/Status';

export const CATEGORY_LOOKS: Record<Category, { label: string; tone: Tone }> = {
  VALID: { label: 'Valid', tone: 'passed' },
  CLEANSED: { label: 'Cleansed', tone: 'mended' },
  INVALID: { label: 'Invalid', tone: 'rejected' },
  MISSING: { label: 'Missing', tone: 'unknown' },
};

export const rejectedBy = ({ reject = ['INVALID'] }: { reject?: Category[] }): Category[] => reject;
