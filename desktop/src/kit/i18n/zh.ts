import type { Words } from "./en";

export const zh: Words = {
  tag: "zh-Hans",
  findPane: (title) => `请在侧边栏中查看“${title}”标签页。`,
  clear: "清除",
  openFailed: "无法打开链接，请检查是否设置了默认浏览器。",
  pasteIntoDraft: "已复制，粘贴到输入框即可。",
  copyCommand: "复制命令",
  copied: "已复制",
  copyFailed: "复制失败，请点击此窗口后重试。",
  today: "今天",
  yesterday: "昨天",
  undated: "日期不详",
  conversationFailed: "无法打开对话，它可能已被删除。",
  forget: "删除",
  cancel: "取消",
  retry: "重试",
  retrying: "正在重试…",
  mismatch: {
    parts: { desktop: "桌面插件", dashboard: "面板标签页" },
    title: "版本不一致",
    next: (part, own, backend) =>
      `${part}为 ${own}，后端为${backend ? ` ${backend}` : "更早的版本"}。请运行以下命令，然后重启 Hermes：`,
  },
  faults: {
    offline: { title: "Hermes 已离线", next: "请确认 Hermes 正在运行并已连接，然后重试。" },
    absent: {
      title: "后端尚未设置",
      next: "请在安装 Hermes 的机器上运行以下命令，然后重启 Hermes：",
    },
    failed: { title: "后端未能响应", next: "请重试。如果问题持续，可用以下命令查看原因：" },
  },
};
