/** The texts that stand for "no value", in any case. RE2 reads it too. */
export const PLACEHOLDER =
  '^(#?n[/.]?a[.]?|k[.]?a[.]|null|nan|nil|none|unknown|missing|undefined|tb[acd]|x{3,}|[-–—?.*_]+)$';
