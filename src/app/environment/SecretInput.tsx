import type { ComponentProps, ReactElement } from 'react';

/** Browsers offer to save what is typed into a password field, and fill saved ones in, unless they are told this. */
export function SecretInput({ isShown, ...rest }: ComponentProps<'input'> & { isShown?: boolean }): ReactElement {
  return <input type={isShown ? 'text' : 'password'} autoComplete="one-time-code" spellCheck={false} {...rest} />;
}
