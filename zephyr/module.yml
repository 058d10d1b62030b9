name: ntru-m4
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
