import { Component, type ReactNode } from 'react';
import { describeProblem, type Problem, problemOf } from '../../errors/sluice-error';
import { saveAsFile } from '../state/flow-actions';
import { useFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { Trouble } from './Trouble';

/** Keeps a fault in one part of the page from taking the rest, and the user's work, with it. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { problem?: Problem }> {
  override state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown): { problem: Problem } {
    return { problem: problemOf(error) };
  }

  override render(): ReactNode {
    const { problem } = this.state;
    if (!problem) return this.props.children;
    const actions = (
      <>
        <Button onClick={() => this.setState({ problem: undefined })}>Try again</Button>
        <Button onClick={() => location.reload()}>Reload the page</Button>
        {useFlow.getState().id && <Button onClick={() => saveAsFile(useFlow.getState().flow)}>Save as a file</Button>}
      </>
    );
    return (
      <Trouble title="This part cannot be shown" actions={actions}>
        {describeProblem(problem)}
      </Trouble>
    );
  }
}
