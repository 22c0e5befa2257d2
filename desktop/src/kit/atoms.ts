// Values that components follow. The dashboard's SDK has none, so both hosts use these.
import { useSyncExternalStore } from "react";

export type Dispose = () => void;

export interface ReadableAtom<T> {
  get(): T;
  listen(listener: (value: T) => void): Dispose;
}

export interface Atom<T> extends ReadableAtom<T> {
  set(value: T): void;
}

export function atom<T>(initial: T): Atom<T> {
  const listeners = new Set<(value: T) => void>();
  let current = initial;
  return {
    get: () => current,
    set(value) {
      if (Object.is(value, current)) return;
      current = value;
      for (const listener of [...listeners]) listener(value);
    },
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export const useValue = <T>(source: ReadableAtom<T>): T =>
  useSyncExternalStore(source.listen, source.get);
