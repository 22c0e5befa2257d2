export const figure = (count: number) => count.toLocaleString("en");
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${figure(count)} ${count === 1 ? one : many}`;

export type Words = typeof en;

export const en = {
  tag: "en",
  findPane: (title: string) => `Look for the ${title} tab in the sidebar.`,
  clear: "Clear",
  openFailed: "The link did not open. Check that you have a default browser.",
  pasteIntoDraft: "Copied. Paste it into the message box.",
  copyCommand: "Copy the command",
  copied: "Copied",
  copyFailed: "Could not copy. Click in this window and try again.",
  today: "Today",
  yesterday: "Yesterday",
  undated: "Undated",
  conversationFailed: "The conversation did not open. It may have been deleted.",
  forget: "Forget",
  cancel: "Cancel",
  retry: "Try again",
  retrying: "Trying…",
  mismatch: {
    parts: { desktop: "The Desktop plugin", dashboard: "The dashboard tab" },
    title: "Versions differ",
    next: (part: string, own: string, backend: string) =>
      `${part} is ${own} and the backend is ${backend || "older"}. Run this, then restart Hermes:`,
  },
  faults: {
    offline: {
      title: "Hermes is offline",
      next: "Check that Hermes is running and connected, then try again.",
    },
    absent: {
      title: "The backend is not set up",
      next: "Run this where Hermes is installed, then restart Hermes:",
    },
    failed: {
      title: "The backend could not answer",
      next: "Try again. If it keeps happening, this command says why:",
    },
  },
};
