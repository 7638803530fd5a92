/** Follows the Office theme, or the system's where Word reports none. */

const systemDark = matchMedia("(prefers-color-scheme: dark)");
/** Brightness, from 0 to 1. Between these, as under Dark Gray, our own background keeps the text readable. */
const [DARK, LIGHT] = [0.2, 0.93];

export function followTheme() {
  const colour = globalThis.Office?.context?.officeTheme?.bodyBackgroundColor ?? "";
  const channels = /^#(\w\w)(\w\w)(\w\w)$/.exec(colour)?.slice(1) ?? [];
  const brightness = channels.reduce((sum, channel) => sum + parseInt(channel, 16), 0) / (3 * 255);
  const { dataset, style } = document.documentElement;
  dataset.theme = (channels.length ? brightness < 0.5 : systemDark.matches) ? "dark" : "light";
  style.setProperty("--page", channels.length && (brightness < DARK || brightness > LIGHT) ? colour : null);
}

// Word sends no event when its theme changes.
addEventListener("focus", followTheme);
systemDark.addEventListener("change", followTheme);
