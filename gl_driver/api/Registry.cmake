# Writes two headers from the Khronos registry:
#   signatures.h  for each command, a macro that defines it and its aliases (see entry.h)
#   names.inc     GL_NAME(name) for every command, sorted
function(generate_from_registry registry folder)
  if(${folder}/names.inc IS_NEWER_THAN ${registry} AND EXISTS ${folder}/names.inc AND
     ${folder}/names.inc IS_NEWER_THAN ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    return()
  endif()
  file(STRINGS ${registry} lines REGEX "^ *<(proto|param|alias)[ >]")
  foreach(line IN LISTS lines)
    # The suffix keeps a lambda's parameters from shadowing the entry point's.
    string(REPLACE "</name>" "_" text "${line}")
    string(REGEX REPLACE "<[^>]*>" "" text "${text}")
    string(STRIP "${text}" text)
    if(line MATCHES "<proto.*<name>(.*)</name>")
      set(name ${CMAKE_MATCH_1})
      list(APPEND names ${name})
      string(REPLACE ${name}_ "" result_${name} "${text}")
    elseif(line MATCHES "<param.*<name>(.*)</name>")
      list(APPEND arguments_${name} ${CMAKE_MATCH_1}_)
      list(APPEND parameters_${name} "${text}")
    elseif(line MATCHES "<alias name=\"(.*)\"")
      string(APPEND aliases_${CMAKE_MATCH_1} " GL_ALIAS(${CMAKE_MATCH_1}, ${name})")
    endif()
  endforeach()

  # The registry keeps these apart only for the sake of GLX's protocol.
  foreach(name glAreTexturesResident glDeleteTextures glGenTextures glIsTexture)
    string(APPEND aliases_${name} " GL_ALIAS(${name}, ${name}EXT)")
  endforeach()

  list(SORT names)
  set(signatures "#pragma once\n")
  foreach(name IN LISTS names)
    list(JOIN parameters_${name} ", " parameters)
    list(JOIN arguments_${name} ", " arguments)
    string(APPEND signatures "#define GL_SIGNATURE_${name}(...) GL_DEFINE(${result_${name}}, "
           "${name}, (${parameters}), (${arguments}), __VA_ARGS__)${aliases_${name}}\n")
    string(APPEND rows "GL_NAME(${name})\n")
  endforeach()
  file(WRITE ${folder}/signatures.h "${signatures}")
  file(WRITE ${folder}/names.inc "${rows}")
endfunction()
