cmake_minimum_required(VERSION 3.20)
project(Tower LANGUAGES CXX)

find_package(Merlon 0.1 REQUIRED)
add_executable(tower tower.cpp)
target_link_libraries(tower PRIVATE Merlon::merlon)
