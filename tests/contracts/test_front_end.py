"""What the scripts in `page/js/` and `publish/js/` assume of the minified front-end bundles.

These are static checks. After a failure, read the library's new source, then run the browser tests.
"""

import re
from functools import cache

import pytest

from rmwidgets.site.assets import EXTENSIONS, _files
from rmwidgets.site.chunks import find_extension_chunks, find_voila_chunks

WIDGETS, MANAGER = EXTENSIONS

# For each bundle, the name of an assumption and a regular expression that matches its implementation.
ASSUMPTIONS = {
    "voila": {
        "starts_on_window_load": r'window\.addEventListener\("load",\(?async function',
        "assigns_jupyterapp_after_start": r"await \w+\.start\(\),window\.jupyterapp=",
        "app_has_widgetManager": r"get widgetManager\(\)",
        "reads_jupyter_config_data": r'getElementById\("jupyter-config-data"\)',
        "reads_fullLabextensionsUrl": r'"fullLabextensionsUrl"',
        "reads_fullMathjaxUrl": r'"fullMathjaxUrl","mathjaxConfig"',
        "renders_cell_output_scripts": r'script\[type="application/vnd\.voila\.cell-output\+json"\]',
        "typesets_markdown_output_class": r"\.jp-MarkdownOutput",
        "rendermime_has_preferredMimeType": r"preferredMimeType\(\w+(,[^)]+)?\)\{",
        "rendermime_has_createRenderer": r"createRenderer\(\w+\)\{",
        "rendermime_has_createModel": r"createModel\([^)]*\)\{",
        "rendermime_has_latexTypesetter": r"this\.latexTypesetter=",
        "widget_class_has_attach": r"\.attach=function\(",
        "kernel_uses_serializer_to_send": r"_ws\.send\(this\.serverSettings\.serializer\.serialize\(",
        "kernel_uses_serializer_to_receive": r"this\.serverSettings\.serializer\.deserialize\(\w+\.data",
        "kernel_assigns_socket_handlers": r"this\._ws\.onmessage=[^;]*this\._ws\.onopen=",
        "kernel_offers_v1_protocol": r'"v1\.kernel\.websocket\.jupyter\.org"',
        "kernel_has_anyMessage": r'_anyMessage\.emit\(\{msg:\w+,direction:"recv"\}',
        "kernel_has_connectionStatusChanged": r"get connectionStatusChanged\(\)",
        "kernel_has_statusChanged": r"get statusChanged\(\)",
        "kernel_has_requestKernelInfo": r"async requestKernelInfo\(\)",
        "kernel_has_sendShellMessage": r"sendShellMessage\(\w+,[^)]*\)\{",
        "kernel_model_is_at_api_kernels": r'KERNEL_SERVICE_URL="api/kernels"',
    },
    MANAGER: {
        "reads_kernelId": r'getOption\("kernelId"\)',
        "shuts_down_on_beforeunload": r'addEventListener\("beforeunload",.{0,300}voila/api/shutdown/',
        "has_modelRegistered": r"get modelRegistered\(\)",
        "modelRegistered_emits_id": r"register_model\((\w+),\w+\)\{.{0,150}_modelRegistered\.emit\(\1\)",
    },
    WIDGETS: {
        "manager_has_restored": r"get restored\(\)",
        "manager_has_restoredStatus": r"get restoredStatus\(\)",
        "manager_has_rendermime": r"get rendermime\(\)",
        "manager_has_kernel": r"get kernel\(\)",
        "manager_has_has_model": r"has_model\(\w+\)\{",
        "manager_has_get_model": r"async get_model\(\w+\)\{",
        "model_has_widget_manager": r"this\.widget_manager=\w+\.widget_manager",
        "model_has_comm_live": r"get comm_live\(\)",
        "model_triggers_comm_close": r'trigger\("comm:close"\)',
        "model_triggers_msg_custom": r'trigger\("msg:custom",\w+\.content,',
        "model_send_takes_buffers_third": r"send\(\w+,(\w+),(\w+)\)\{.{0,120}\.send\([^)]+,\1,\{\},\2\)",
        "model_holds_updates_while_one_is_pending": r"this\._pending_msgs>=1",
        "slider_has_noUi_handle": r'selector:"\.noUi-handle"',
        "readout_is_editable": r'add\("widget-readout"\),this\.readout\.contentEditable="true"',
        "readout_redraws_on_format_change": r'"change:readout_format"',
        **{
            f"view_has_class_{name}": rf'(add|addClass)\([^)]*"{name}"'
            for name in (
                "jupyter-widgets",
                "jupyter-button",
                "mod-active",
                "widget-box",
                "widget-checkbox",
                "widget-dropdown",
                "widget-html",
                "widget-html-content",
                "widget-label",
                "widget-label-basic",
                "widget-slider",
                "widget-text",
                "widget-textarea",
                "widget-toggle-buttons",
            )
        },
    },
    "anywidget": {
        "calls_initialize_with_model": r"initialize\.call\(\w+, \{\s*model:",
        "model_proxy_has_widget_manager": r"widget_manager:\s*\w+\.widget_manager",
    },
}
# Voila's extension has its own copy of the widget manager and models.
ASSUMPTIONS[MANAGER] |= {
    name: pattern for name, pattern in ASSUMPTIONS[WIDGETS].items() if name.startswith(("manager_", "model_"))
}


@cache
def read_bundle(bundle):
    if bundle == "voila":
        paths = find_voila_chunks(_files([]))
    elif bundle == "anywidget":
        paths = [path for name, path in _files([bundle]).items() if re.match(r"extensions/.*\.js$", name)]
    else:
        paths = find_extension_chunks(_files([bundle]), bundle)
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@pytest.mark.parametrize(
    ("bundle", "assumption"), [(bundle, name) for bundle in ASSUMPTIONS for name in ASSUMPTIONS[bundle]]
)
def test_bundle_implements(bundle, assumption):
    pattern = ASSUMPTIONS[bundle][assumption]
    if not re.search(pattern, read_bundle(bundle)):  # an assert would print megabytes
        pytest.fail(f"{bundle} has no match for {pattern}")
