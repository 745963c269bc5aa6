// The parts of Jupyter's front end that the pages use, and the globals that the bundles share.

type GlobalEventMap = WindowEventMap & DocumentEventMap;

interface LuminoSignal<Value> {
  connect(listener: (sender: unknown, value: Value) => unknown): void;
}

interface WidgetModel {
  comm_live: boolean;
  get(name: string): string[];
  on(event: string, listener: (message: { type: string }) => void): void;
  once(event: string, listener: () => void): void;
  send(content: object, callbacks: undefined, buffers?: ArrayBuffer[]): void;
}

interface Kernel {
  connectionStatus: string;
  connectionStatusChanged: LuminoSignal<string>;
  statusChanged: LuminoSignal<string>;
  anyMessage: LuminoSignal<{ direction: "send" | "recv" }>;
  serverSettings: { serializer: object };
  requestKernelInfo(): Promise<unknown>;
  sendShellMessage(message: object, expectReply: boolean): { done: Promise<{ content: unknown }> };
}

interface Renderer {
  constructor: { attach(renderer: Renderer, host: HTMLElement): void };
  renderModel(model: object): Promise<void>;
  dispose(): void;
}

interface WidgetManager {
  kernel: Kernel;
  restoredStatus: boolean;
  restored: LuminoSignal<void>;
  modelRegistered: LuminoSignal<string>;
  has_model(id: string): boolean;
  get_model(id: string): Promise<WidgetModel>;
  rendermime: {
    latexTypesetter?: { typeset(element: HTMLElement): void };
    preferredMimeType(data: object, safety: "any"): string;
    createRenderer(mimeType: string): Renderer;
    createModel(options: object): object;
  };
}

interface VoilaApp {
  widgetManager?: WidgetManager;
}

interface Window {
  jupyterapp?: VoilaApp;
  /** Set by the watchdog, or by a built site's router. JupyterLab has none. */
  rmwidgetsHost?: {
    restoredManager?: Promise<WidgetManager>;
    isConnectionLost(): boolean;
    navigate(url: string): void;
  };
  rmwidgetsConnect?(manager: WidgetManager, modelId: string): Promise<void>;
  /** Replaces an event's time stamp, in milliseconds, when presses are compared. */
  rmwidgetsClock?(event: Event): number;
}
