#!/usr/bin/env bash
# Adds the module descriptor to the library's jar. Among the sources, it would make Maven build all of pagedyno as a module.
#   describe.sh JAVA_HOME JAR
set -euo pipefail
classes=$(dirname "$2")/module
"$1/bin/javac" -nowarn -Xlint:-incubating --patch-module "pagedyno=$2" -d "$classes" "$(dirname "$0")/module-info.java"
"$1/bin/jar" --update --file "$2" -C "$classes" module-info.class
