import { createContext, type MouseEvent, type ReactNode, useContext, useMemo } from "react";
import { type Atom, atom, useValue } from "../atoms";
import type { Host, Profile } from "../host";
import { WORDS } from "../i18n";

const HostContext = createContext<Host>(undefined as never);

/** Wraps everything that a host renders for us. */
export function Root({ host, children }: { host: Host; children: ReactNode }) {
  // The key leaves nothing of one profile on screen under another.
  return (
    <HostContext.Provider key={useValue(host.profile).key} value={host}>
      {children}
    </HostContext.Provider>
  );
}

export const useHost = () => useContext(HostContext);
export const useProfile = () => useValue(useHost().profile);
export const useLanguage = () => useValue(useHost().language);
/** The kit's own words. A plugin's messages include them. */
export const useWords = () => WORDS[useLanguage()];

const kept = new WeakMap<Profile, Map<string, Atom<unknown>>>();

/** A value that outlives the components that use it, until the profile changes. */
export function useKeptAtom<T>(key: string, initial: T): Atom<T> {
  const profile = useProfile();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `initial` counts only at first.
  return useMemo(() => {
    const atoms = kept.get(profile) ?? new Map<string, Atom<unknown>>();
    kept.set(profile, atoms);
    if (!atoms.has(key)) atoms.set(key, atom<unknown>(initial));
    return atoms.get(key) as Atom<T>;
  }, [profile, key]);
}

/** Like `useState`, but a pane that is hidden and shown again finds it as it was. */
export function useKept<T>(key: string, initial: T): [T, (value: T) => void] {
  const value = useKeptAtom(key, initial);
  return [useValue(value), value.set];
}

/** The second click of a double click would act again, or on whatever the first one brought. */
export function ignoreSecondClick(event: MouseEvent) {
  if (event.detail < 2 || !(event.target as Element).closest("a, button")) return;
  event.preventDefault();
  event.stopPropagation();
}
