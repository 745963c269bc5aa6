// The script of a page that the `rmwidgets` server serves.
// It renders the widget outputs itself, because Voila gives up on a model after two seconds.
import { connectChannel } from "../connection.js";
import { queryAll } from "../dom.js";
import { installPage } from "../page.js";
import { WIDGET_MIME_TYPE } from "../voila.js";

const CHANNEL_ID = "kit";

/** @param {WidgetManager} manager */
function renderOutputs(manager) {
  if (manager.has_model(CHANNEL_ID)) connectChannel(manager, CHANNEL_ID);
  else manager.modelRegistered.connect((_, id) => id === CHANNEL_ID && connectChannel(manager, CHANNEL_ID));
  for (const output of queryAll(".output.live")) {
    const renderer = manager.rendermime.createRenderer(WIDGET_MIME_TYPE);
    renderer.constructor.attach(renderer, output);
    renderer.renderModel({ data: JSON.parse(output.dataset.output ?? "{}") });
  }
}

installPage();
window.rmwidgetsHost?.restoredManager?.then(renderOutputs);
