/** Turns the single XML file that `getOoxml` gives into a .docx, for when Word will not hand over the file itself. */

import { crc32 } from "./seal.js";

const PACKAGE = "http://schemas.microsoft.com/office/2006/xmlPackage";
const TYPES = "http://schemas.openxmlformats.org/package/2006/content-types";
const encoder = new TextEncoder();

/** @param {string} xml */
export function fromFlatPackage(xml) {
  const flat = new DOMParser().parseFromString(xml, "application/xml");
  const types = document.implementation.createDocument(TYPES, "Types");
  const serialized = (/** @type {Node} */ node) => encoder.encode(new XMLSerializer().serializeToString(node));
  const members = [...flat.getElementsByTagNameNS(PACKAGE, "part")].map((part) => {
    const [name, content] = [part.getAttributeNS(PACKAGE, "name") ?? "", part.firstElementChild];
    const override = types.documentElement.appendChild(types.createElementNS(TYPES, "Override"));
    override.setAttribute("PartName", name);
    override.setAttribute("ContentType", part.getAttributeNS(PACKAGE, "contentType") ?? "");
    const data = content?.firstElementChild
      ? serialized(content.firstElementChild)
      : Uint8Array.from(atob(content?.textContent ?? ""), (byte) => byte.charCodeAt(0));
    return { name: name.slice(1), data };
  });
  return zip([{ name: "[Content_Types].xml", data: serialized(types) }, ...members]);
}

/**
 * Makes a ZIP file. It is uncompressed, since it goes no further than this computer.
 * @param {{name: string, data: Uint8Array<ArrayBuffer>}[]} members
 */
function zip(members) {
  const [VERSION, UTF8_NAMES, STORED, MIDNIGHT, NEW_YEAR_1980] = [20, 0x800, 0, 0, 0x21];
  const [files, directory] = [/** @type {Blob[]} */ ([]), /** @type {Blob[]} */ ([])];
  let offset = 0;
  for (const { name, data } of members) {
    const path = encoder.encode(name);
    const described = [
      u16(VERSION, UTF8_NAMES, STORED, MIDNIGHT, NEW_YEAR_1980),
      u32(crc32(data), data.length, data.length),
      u16(path.length, 0),
    ];
    const file = new Blob([u32(0x04034b50), ...described, path, data]);
    directory.push(new Blob([u32(0x02014b50), u16(VERSION), ...described, u16(0, 0, 0), u32(0, offset), path]));
    files.push(file);
    offset += file.size;
  }
  const listing = new Blob(directory);
  const end = [u32(0x06054b50), u16(0, 0, members.length, members.length), u32(listing.size, offset), u16(0)];
  return new Blob([...files, listing, ...end]);
}

// Typed arrays are in the processor's byte order, which is ZIP's on every computer that runs Word.
const u16 = (/** @type {number[]} */ ...values) => new Uint16Array(values);
const u32 = (/** @type {number[]} */ ...values) => new Uint32Array(values);
