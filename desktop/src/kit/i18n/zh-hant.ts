import type { Words } from "./en";

export const zhHant: Words = {
  tag: "zh-Hant",
  findPane: (title) => `請在側邊欄查看「${title}」分頁。`,
  clear: "清除",
  openFailed: "無法開啟連結，請檢查是否已設定預設瀏覽器。",
  pasteIntoDraft: "已複製，貼到輸入框即可。",
  copyCommand: "複製指令",
  copied: "已複製",
  copyFailed: "複製失敗，請點一下這個視窗再試一次。",
  today: "今天",
  yesterday: "昨天",
  undated: "日期不詳",
  conversationFailed: "無法開啟對話，它可能已被刪除。",
  forget: "刪除",
  cancel: "取消",
  retry: "再試一次",
  retrying: "正在重試…",
  mismatch: {
    parts: { desktop: "桌面外掛", dashboard: "儀表板分頁" },
    title: "版本不一致",
    next: (part, own, backend) =>
      `${part}為 ${own}，後端為${backend ? ` ${backend}` : "較舊的版本"}。請執行以下指令，然後重新啟動 Hermes：`,
  },
  faults: {
    offline: { title: "Hermes 已離線", next: "請確認 Hermes 正在執行且已連線，然後再試一次。" },
    absent: {
      title: "後端尚未設定",
      next: "請在安裝 Hermes 的電腦上執行以下指令，然後重新啟動 Hermes：",
    },
    failed: { title: "後端無法回應", next: "請再試一次。如果問題持續，可用以下指令查看原因：" },
  },
};
