#!/usr/bin/env node
import { type Build, runBuild } from "./chunks.ts";

/** tsup.config.ts puts it here. */
declare const BUILD: Build;

runBuild(BUILD, process.argv[2]);
