import * as sdk from "@hermes/plugin-sdk";
import { atom, type ReadableAtom } from "../atoms";
import type { Profile } from "../host";
import type { Defer } from "../lifetime";
import { withQuery } from "../routes";

const { state } = sdk.host;
const LOCAL = "local";

const activeOwner = (): sdk.Owner => ({
  profile: state.profile.get() || "default",
  connectionId: state.connectionId?.get() || LOCAL,
});

function profileOf(ctx: sdk.PluginContext, owner: sdk.Owner): Profile {
  const { profile: name, connectionId } = owner;
  const isUnnamed = connectionId === LOCAL && !state.connectionId?.get();
  return {
    name,
    key: isUnnamed ? name : `${name}@${connectionId}`,
    request(path, options) {
      const active = activeOwner();
      if (active.profile === name && active.connectionId === connectionId) {
        return ctx.rest(path, options);
      }
      // A Desktop that ignores `scope` asks the active backend, which reads `profile`.
      return ctx.rest(withQuery(path, { profile: name }), { ...options, scope: owner });
    },
  };
}

/** The profile of the chat in front. A bot's chat or a tile need not be the active profile's. */
export function followProfile(ctx: sdk.PluginContext, defer: Defer): ReadableAtom<Profile> {
  function inFront() {
    const owner = state.focusedSessionOwner?.get();
    return profileOf(
      ctx,
      owner ? { profile: owner.profile, connectionId: owner.connectionId || LOCAL } : activeOwner(),
    );
  }

  const profile = atom(inFront());
  function update() {
    const next = inFront();
    if (next.key !== profile.get().key) profile.set(next);
  }
  for (const source of [state.profile, state.connectionId, state.focusedSessionOwner]) {
    if (source) defer(source.listen(update));
  }
  return profile;
}
