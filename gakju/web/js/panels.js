// Which of the sidebar, the conversation, a board and the viewer are in front, and where keyboard focus goes.

import { byId } from "./dom.js";

// The same widths as in layout.css.
const viewerCovers = matchMedia("(max-width: 899px)");
const sidebarNeverFits = matchMedia("(max-width: 719px)");
const threeDoNotFit = matchMedia("(max-width: 1239px)");

const [app, sidebar, main, board, viewer] = ["app", "sidebar", "main", "board", "viewer"].map(byId);
let viewerOpener = null;
let backGesture = null;

export const viewerFitsBeside = () => !viewerCovers.matches;

const sidebarIsDrawer = () => sidebarNeverFits.matches || (threeDoNotFit.matches && !viewer.hidden);
const drawerIsOpen = () => app.classList.contains("drawer-open");

export function startPanels(closeViewer) {
  byId("menu").addEventListener("click", () => showSidebar(byId("close-menu")));
  for (const id of ["close-menu", "scrim"]) byId(id).addEventListener("click", closeDrawer);
  byId("close-viewer").addEventListener("click", closeViewer);
  for (const width of [viewerCovers, sidebarNeverFits, threeDoNotFit]) width.addEventListener("change", arrange);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing || document.querySelector("dialog[open]")) return;
    if (event.target.type === "search" && event.target.value) return; // the browser empties the field
    if (drawerIsOpen()) closeDrawer();
    else if (!viewer.hidden) closeViewer();
    else hideBoard();
  });
}

export function showSidebar(focused) {
  app.classList.add("drawer-open");
  arrange();
  focused?.focus();
}

export function closeDrawer() {
  if (!drawerIsOpen()) return;
  app.classList.remove("drawer-open");
  arrange();
  byId("menu").focus();
}

export function showBoard() {
  closeDrawer();
  board.hidden = false;
  board.scrollTop = 0;
  board.focus();
}

export function hideBoard() {
  const hadFocus = board.contains(document.activeElement);
  board.hidden = true;
  if (hadFocus) byId("conversation").focus();
}

export function showViewer({ focus }) {
  if (focus) closeDrawer();
  const opener = document.activeElement;
  const wasAt = opener.getBoundingClientRect().top;
  viewer.hidden = false;
  // A phone's Back then closes the viewer, and not the thread behind it.
  if (viewerCovers.matches && window.CloseWatcher) {
    backGesture ??= Object.assign(new CloseWatcher(), { onclose: () => byId("close-viewer").click() });
  }
  arrange();
  putBackAt(opener, wasAt);
  if (!focus || viewer.contains(opener)) return;
  viewerOpener = opener;
  viewer.focus({ preventScroll: true });
}

export function hideViewer() {
  const hadFocus = viewer.contains(document.activeElement);
  const wasAt = viewerOpener?.getBoundingClientRect().top;
  viewer.hidden = true;
  backGesture?.destroy();
  backGesture = null;
  arrange();
  if (hadFocus) putBackAt(viewerOpener, wasAt);
  if (hadFocus) (viewerOpener?.isConnected ? viewerOpener : byId("question")).focus();
}

/** Text wraps anew as the viewer opens or closes beside it. The footnote that was pressed stays where it was. */
function putBackAt(element, top) {
  element?.closest("#main .scrolls")?.scrollBy(0, element.getBoundingClientRect().top - top);
}

/** What is covered takes no focus, and is hidden from screen readers. */
function arrange() {
  if (!sidebarIsDrawer()) app.classList.remove("drawer-open");
  app.classList.toggle("with-viewer", !viewer.hidden);
  viewer.inert = drawerIsOpen();
  main.inert = byId("skip").inert = drawerIsOpen() || (viewerCovers.matches && !viewer.hidden);
  sidebar.inert = viewerCovers.matches && !viewer.hidden;
  byId("menu").ariaExpanded = drawerIsOpen();
}
