// Generated from publish/js/workers/python-worker.js by `npm run bundle`.
"use strict";(()=>{var u=[],k=e=>`rmwidgets ${e}`,m=()=>Promise.all(u);async function P(e){try{return await caches.open(k(e))}catch{return null}}async function w(e,t,{contentType:n="",onProgress:a}={}){let s=e+t,o=await P(e),r=await o?.match(s);if(!r){if(r=await fetch(s),!r.ok)throw new Error(`${s}: ${r.status}`);o&&u.push(o.put(s,r.clone()).catch(()=>{}))}let i=new TransformStream({transform(c,p){a?.(c.length),p.enqueue(c)}}),f=r.body?.pipeThrough(i).pipeThrough(new DecompressionStream("gzip"));return new Response(f,{headers:{"Content-Type":n}})}var x=`
import gc, json, os, sys
gc.disable()  # imports create no garbage, and collections would take a tenth of the start-up time
os.chdir("/folder")
sys.path.append("/packages")
from rmwidgets.publish.inside.kernel import Kernel
from rmwidgets.publish.inside.later import Later

def start_kernel(lazy_packs, fetch, post_message):
    Later(json.loads(lazy_packs), fetch)
    gc.freeze()
    gc.enable()
    return Kernel(post_message).hear
start_kernel`,d=new URL("..",location.href).href,y=0,h=e=>postMessage(e);function l(e,t){function n(a){y+=a,h({progress:y/BUILD.size})}return w(d,BUILD.packs[e],{contentType:t,onProgress:n})}var b=async e=>URL.createObjectURL(await(await e).blob()),g=async e=>import(await b(l(e,"text/javascript")));function L(e,t){let n=t.indexOf(10)+1,a=JSON.parse(new TextDecoder().decode(t.subarray(0,n)));for(let[s,o]of Object.entries(a))e.mkdirTree(s.slice(0,s.lastIndexOf("/"))),e.writeFile(s,t.subarray(n,n+o),{canOwn:!0}),n+=o}function R(e){try{let t=new XMLHttpRequest;return t.open("GET",d+e,!1),t.responseType="arraybuffer",t.send(),t.status===200?t.response:void 0}catch{return}}function U(e){WebAssembly.instantiateStreaming=async(n,a)=>{let s=await e;return{module:s,instance:await WebAssembly.instantiate(s,a)}};let t=fetch;self.fetch=async(n,a)=>String(n).endsWith("pyodide.asm.wasm")?new Response:t(n,a)}async function T(){let e=WebAssembly.compileStreaming(l("wasm","application/wasm")),t=Promise.all([g("loader"),g("glue"),b(l("stdlib")),e]),n=l("packages").then(c=>c.arrayBuffer()),a=l("later").then(c=>c.text());U(e);let[{loadPyodide:s},{default:o},r]=await t,i=await s({indexURL:d,packageBaseUrl:d,lockFileContents:BUILD.lock,createPyodideModule:o,stdLibURL:r,stderr:console.error});i.FS.mkdirTree("/folder"),L(i.FS,new Uint8Array(await n));let f=(c,p)=>h({text:c,buffers:p.length?p.toJs():[]});return i.runPython(x)(await a,R,f)}async function O(){let e=[];self.onmessage=a=>e.push(a);let t=await T(),n=({data:a})=>t(a.text,a.buffers);self.onmessage=n,e.forEach(n),await m(),h({ready:!0})}O().catch(e=>h({error:String(e)}));})();
