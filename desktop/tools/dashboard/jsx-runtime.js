// The dashboard shares its React, but no JSX runtime.
import { createElement } from "react";

export { Fragment } from "react";
export const jsx = (type, props, key) =>
  createElement(type, key === undefined ? props : { ...props, key });
export const jsxs = jsx;
