#!/usr/bin/env node
import { Bytecode } from "./bytecode.ts";
import { loadChunk } from "./chunks.ts";

/** The file that holds `main.ts`. Its name ends in a digest of the whole build, so the build puts it here. */
declare const MAIN_CHUNK: string;

loadChunk(MAIN_CHUNK, new Bytecode(MAIN_CHUNK, process.argv[2]));
