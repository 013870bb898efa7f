# cmake -DROOT=FOLDER -P layers.cmake fails if a file of one layer includes a header that belongs above or beside it.
cmake_policy(VERSION 4.4)

set(loop "tickweave/(loop|coro/loop/)|asio")
set(gameplay "tickweave/gameplay")
set(render "tickweave/render")
set(engine "tickweave/engine")

# check(FOLDER FORBIDDEN [EXCEPT]): no file under FOLDER, but for those that match EXCEPT, includes a FORBIDDEN header.
function(check folder forbidden)
  file(GLOB_RECURSE files RELATIVE "${ROOT}" "${ROOT}/${folder}/*.?pp")
  if(ARGN)
    list(FILTER files EXCLUDE REGEX "${ARGN}")
  endif()
  foreach(file ${files})
    file(STRINGS "${ROOT}/${file}" lines REGEX "^ *# *include *[<\"](${forbidden}|[.][.]/)")
    foreach(line ${lines})
      message(SEND_ERROR "An include points up, in ${file}: ${line}")
    endforeach()
  endforeach()
endfunction()

check(core "tickweave/coro|${loop}|${gameplay}|${render}|${engine}|SFML")
check(coro "${gameplay}|${render}|${engine}|SFML")
check(coro "${loop}" "/loop[/.]")
check(gameplay "${loop}|${render}|${engine}|SFML")
check(render "tickweave/coro|${loop}|${gameplay}|${engine}")
check(render "SFML" "/sfml/")
check(engine "SFML")
