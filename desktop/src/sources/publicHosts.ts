import topLevelDomains from "top-level-domains";

const words = (text: string) => new Set(text.trim().split(/\s+/));

const PUBLIC_ENDINGS = words(topLevelDomains);
// Labels that suggest a private server before the registered name, as in git.corp.acme.com.
const PRIVATE_LABELS = words(`
  corp int internal intra intranet lan local localhost private vpn staging
  jira confluence jenkins grafana kibana artifactory sharepoint webmail owa sso
`);
// Public names that lead to routers, loopback and private networks.
const PRIVATE_DOMAINS = words(`
  arpa prod fritz.box myfritz.net speedport.ip routerlogin.net tplinkwifi.net plex.direct
  localtest.me lvh.me localhost.direct nip.io sslip.io xip.io traefik.me ts.net
`);
const EMBEDDED_ADDRESS = /(^|[.-])\d{1,3}([.-]\d{1,3}){3}[.-]/;

/** Whether a URL's host is a name on the public web. When in doubt, it is not. */
export function isPublicHost(host: string): boolean {
  // Also refuses IPv6 addresses, and ports: public sites seldom need one.
  if (!/^[a-z0-9.-]+$/.test(host) || EMBEDDED_ADDRESS.test(host)) return false;
  const labels = host.replace(/\.$/, "").split(".");
  return (
    labels.length > 1 &&
    PUBLIC_ENDINGS.has(labels.at(-1) ?? "") &&
    !labels.slice(0, -2).some((label) => label.split("-").some((x) => PRIVATE_LABELS.has(x))) &&
    !labels.some((_, start) => PRIVATE_DOMAINS.has(labels.slice(start).join(".")))
  );
}
