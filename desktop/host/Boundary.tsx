import { Component, type ReactNode } from "react";

/** Desktop draws each contribution inside one. The error is reported too, for tests to see. */
export class Boundary extends Component<{ fallback: string; children: ReactNode }> {
  state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  componentDidCatch(error: unknown) {
    reportError(error);
  }

  render() {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}
