export const DIMENSIONS = ['Completeness', 'Uniqueness', 'Validity', 'Consistency', 'Accuracy', 'Timeliness'] as const;

export type Dimension = (typeof DIMENSIONS)[number];
